"""The released functions that ruled on one look or one card, on top of the referee that weighs whole stories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.game import Json, Option
from companion.games.modern import prompts
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change, Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.memory import Owed, SeenCard
from companion.referee.learned_cards import Learner
from companion.referee.modern import cards, ruling
from companion.referee.question import CardQuestion, Ruling
from companion.storage.deck import Known
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting

Token = tuple[str, str]  # its slab and its kind


@dataclass(frozen=True)
class Evidence:
    """What changed between two looks."""

    changes: dict[str, Change]
    toppled: dict[str, Sighting]
    tokens: list[Token]
    meanwhile: Meanwhile
    toppled_by: str = "marble"


def rule(
    state: ModernState, evidence: Evidence, for_later: Sequence[Token] = ()
) -> tuple[Draft[ModernState], list[Token]]:
    """The draft, and the tokens that nobody has yet passed. The first to move gets none of `for_later`."""
    draft, learner = Draft(state), Learner()
    memory = draft.memory
    memory.view.figures = evidence.toppled | {colour: change.before for colour, change in evidence.changes.items()}
    now = Counter(evidence.tokens) - Counter(for_later)
    memory.owed = [Owed(*token, state.turn.number) for token in now.elements()]
    seen = Observation(figures=evidence.toppled | {colour: change.now for colour, change in evidence.changes.items()})
    gestures = replace(evidence.meanwhile.gestures, step=state.board.step if state.board else 1)
    meanwhile = replace(evidence.meanwhile, toppled=frozenset(evidence.toppled), gestures=gestures)
    ruling.read(draft, seen, meanwhile, learner, evidence.toppled_by == "vibration")
    memory.chances = [chance for chance in memory.chances if chance.take or chance.figure not in draft.movers[:1]]
    memory.owed += [Owed(*token, state.turn.number) for token in for_later]
    ruling.tidy(draft, learner)
    draft.actions = [deed.action for deed in draft.deeds]
    return draft, [(owed.slab, owed.kind) for owed in memory.owed]


def hauls(draft: Draft[ModernState]) -> str:
    def taken(colour: str) -> str:
        takes = [a["kind"] for a in draft.actions if a["type"] == "take_treasure" and a["figure"] == colour]
        return ", ".join(sorted(takes)).replace("unknown", "one") or "nothing"

    return ". ".join(f"{draft.state.who(colour)}: {taken(colour)}" for colour in draft.movers)


def readings(state: ModernState, evidence: Evidence, first: Draft[ModernState]) -> list[Draft[ModernState]]:
    """The first draft, and one for each token that a later mover may have taken instead."""
    others = [rule(state, evidence, [token])[0] for token in evidence.tokens if len(first.movers) > 1]
    return list({hauls(draft): draft for draft in reversed([first, *others])}.values())[::-1]


def ask_who_took(draft: Draft[ModernState], token: Token) -> None:
    state, (slab, kind) = draft.state, token
    take = {"type": "take_treasure", "slab": slab, "kind": kind, "anyway": True}
    figures = dict.fromkeys(turn.figure for turn in reversed(state.open_turns))
    options = [Option(state.who(colour), [take | {"figure": colour}], colour=colour) for colour in figures]
    draft.ask(
        f"Who took {state.words[kind]} here?", options, slab, state.board.slabs.get(slab) if state.board else None
    )


def _laid(state: ModernState, known: Known) -> list[Json]:
    cards.lay(draft := Draft(state), SeenCard(0, known.face), cards.KNOWN)
    return draft.actions


def rule_on_card(state: ModernState, played: Played, known: Known | None, tapped: bool) -> Ruling:
    whose, echo = prompts.card_player(state), tapped and state.turn.card is not None and not state.turn.arrived
    if known is None:
        return [], CardQuestion(played, "Which card is this?", "action", whose=whose, counted=echo)
    if played.sure:
        return [] if echo and known.face == state.turn.card else _laid(state, known), None
    yes = [Option(f"Yes, {known.face.name}", _laid(state, known))]
    return [], CardQuestion(played, f"Was {known.face.name} just played?", "action", yes, whose)


def card_named(state: ModernState, question: CardQuestion, known: Known) -> Ruling:
    return [] if question.counted and known.face == state.turn.card else _laid(state, known), None
