"""What it means when a card lands on the discard pile, the cataclysm tracker or the souvenir pile."""

from companion.deck import Known
from companion.games.curse import prompts, turns
from companion.games.curse.state import CurseState
from companion.games.game import Json, Option
from companion.referee.island.draft import Draft
from companion.referee.question import CardQuestion
from vision.cards.played import Played

Ruling = tuple[list[Json], CardQuestion | None]


def _play(state: CurseState, whose: str | None, known: Known) -> list[Json]:
    """A card that does not fit the move already made is the next player's: the one before it went unseen."""
    play = {"type": "play_card", "figure": whose, "card": known.face.model_dump()}
    draft, following = Draft(state), turns.next_figure(state)
    if whose == state.turn.figure and following and not draft.attempt(play) and draft.state.turn.note:
        return [play | {"figure": following}]
    return [play] if whose else []


def _souvenir(state: CurseState, played: Played, known: Known | None) -> Ruling:
    first = state.order.index(state.turn.figure)
    seats = {state.figures[colour].player: colour for colour in reversed(state.order[first:] + state.order[:first])}
    figures = sorted(seats.values(), key=lambda colour: (state.order.index(colour) - first) % len(state.order))
    holders = [colour for colour in figures if state.player(colour).souvenirs] or figures
    play = {"type": "play_souvenir", "name": known and known.face.name, "anyway": True}
    options = [Option(state.player(colour).name, [play | {"figure": colour}], colour=colour) for colour in holders]
    if known and played.sure and len(options) == 1:
        return options[0].actions, None
    return [], CardQuestion(played, f"Who played {known.face.name if known else 'this souvenir'}?", "souvenir", options)


def rule(state: CurseState, played: Played, known: Known | None, tapped: bool) -> Ruling:
    """`tapped`: this turn's card was told by a tap and not yet seen, so this may be that same card."""
    if known.kind == "souvenir" if known else played.place == "souvenirs":
        return _souvenir(state, played, known)
    whose, turn = prompts.card_player(state), state.turn
    echo = tapped and not turn.arrived and turn.card is not None
    if known and played.sure:
        return [] if echo and known.face == turn.card else _play(state, whose, known), None
    if known:
        yes = [Option(f"Yes, {known.face.name}", _play(state, whose, known))] if whose else []
        return [], CardQuestion(played, f"Was {known.face.name} just played?", "action", yes, whose)
    return [], CardQuestion(played, "Which card is this?", "action", whose=whose, counted=echo)


def named(state: CurseState, question: CardQuestion, known: Known) -> Ruling:
    if known.kind == "souvenir":
        return _souvenir(state, question.played, known)
    if question.counted and known.face == state.turn.card:
        return [], None
    open_for_it = any(turn.figure == question.whose and turn.card is None for turn in state.open_turns)
    return _play(state, question.whose if open_for_it else prompts.card_player(state), known), None
