"""The game as a page shows it."""

from companion.games.classic import ending, helper, highlights, light, offers, prompts, turns
from companion.games.classic.cards import NAMES
from companion.games.classic.setup import HAND, checklist
from companion.games.classic.state import ClassicState, Figure, Gain
from companion.games.game import Json, Prompt

_ICONS: dict[Gain, str] = {"card": "card", "token": "penny", "jewel": "red", "fireball": "fireball"}


def _figure(figure: Figure) -> Json:
    down: Json | None = (
        {"where": "pit" if figure.down else "space", "near": []} if figure.down or figure.lying else None
    )
    shown = {"who": figure.name, "place": "island", "down": down}
    return shown | {"space": figure.space, "spot": figure.spot, "cave": figure.cave}


def _shown(prompt: Prompt) -> Json:
    return vars(prompt) | {"options": [vars(option) for option in prompt.options]}


def _cards(state: ClassicState, coming: ClassicState) -> list[Json]:
    return [
        {
            "kind": kind,
            "name": NAMES[kind],
            "unplayed": max(0, count - state.discards.count(kind)),
            "plays": [vars(option) for option in offers.plays(state, coming, kind)],
        }
        for kind, count in state.house.deck.items()
        if count
    ]


def _player(state: ClassicState, colour: str) -> Json:
    figure = state.figures[colour]
    return {
        "name": figure.name,
        "figures": [colour],
        "hand": figure.hand,
        "token": figure.token,
        "ahead": state.jewel.holder == colour,
        "steals": figure.steals,
        "extra_turns": state.extra_turns.count(colour),
    }


def view(state: ClassicState) -> Json:
    coming, playing, turn = turns.coming(state), state.phase == "playing" and not state.setup.light, state.turn
    ball, over = turn.open_fireball, state.phase == "over" or ending.at_the_dock(state)
    up = turn.figure if over else (ball.by or turn.figure) if ball else coming.turn.figure
    lit, jewel = highlights.ends(state, coming) if playing else {}, state.jewel
    return {
        "phase": state.phase,
        "light": light.view(state) if state.setup.light else None,
        "checklist": checklist(state.setup),
        "players": [_player(state, colour) for colour in state.order],
        "figures": {colour: _figure(figure) for colour, figure in state.figures.items()},
        "turn": {
            "number": turn.number if over or ball else coming.turn.number,
            "figure": up,
            "mover": coming.turn.figure,
            "instruction": light.INSTRUCTION if state.setup.light else prompts.instruction(state, coming),
            "fireball": ball is not None,
            "ends": list(lit),
            "collects": {space: [(_ICONS[gain], None) for gain in end.gains] for space, end in lit.items()},
            "counts": {space: end.counts[0] for space, end in lit.items() if end.counts},
            "taps": highlights.pit_corrections(state) | {space: [end.action] for space, end in lit.items()},
            "stands": None,
            "trail": [] if len(turn.ways) != 1 or turn.closed or turn.figure != up else turn.ways[0].spaces,
        },
        "lying": {jewel.space: _ICONS["jewel"]} if jewel.space else {},
        "questions": [_shown(prompt) for prompt in prompts.questions(state)] if playing else [],
        "offers": [_shown(prompt) for prompt in prompts.buttons(state, coming)] if playing else [],
        "cards": _cards(state, coming) if playing else [],
        "help": [{"question": question, "answer": answer} for question, answer in helper.tips(state, coming)],
        "jewel": jewel.model_dump(exclude={"dropped_by"}),
        "deck": state.deck,
        "discards": [NAMES[kind] if kind else None for kind in state.discards],
        "hand_limit": HAND,
        "aim": state.aim,
        "result": {"winners": [state.who(state.winner)] if state.winner else []} if state.phase == "over" else None,
    }
