"""What it means when an action card is put down."""

from companion.games.game import Json, Option
from companion.games.modern import prompts, turns
from companion.games.modern.state import ModernState
from companion.referee.island.draft import Draft
from companion.referee.question import CardQuestion
from companion.storage.deck import Known
from vision.cards.played import Played

Ruling = tuple[list[Json], CardQuestion | None]


def _play(state: ModernState, whose: str | None, known: Known) -> list[Json]:
    """A card that does not fit the move already made is the next player's: the one before it went unseen."""
    play = {"type": "play_card", "figure": whose, "card": known.face.model_dump()}
    draft, following = Draft(state), turns.next_figure(state)
    if whose == state.turn.figure and following and not draft.attempt(play) and draft.state.turn.note:
        return [play | {"figure": following}]
    return [play] if whose else []


def rule(state: ModernState, played: Played, known: Known | None, tapped: bool) -> Ruling:
    """`tapped`: this turn's card was told by a tap and not yet seen, so this may be that same card."""
    whose, turn = prompts.card_player(state), state.turn
    echo = tapped and turn.card is not None and not turn.arrived
    if known and played.sure:
        return [] if echo and known.face == turn.card else _play(state, whose, known), None
    if known:
        yes = [Option(f"Yes, {known.face.name}", _play(state, whose, known))] if whose else []
        return [], CardQuestion(played, f"Was {known.face.name} just played?", "action", yes, whose)
    return [], CardQuestion(played, "Which card is this?", "action", whose=whose, counted=echo)


def named(state: ModernState, question: CardQuestion, known: Known) -> Ruling:
    if question.counted and known.face == state.turn.card:
        return [], None
    open_for_it = any(turn.figure == question.whose and turn.card is None for turn in state.open_turns)
    return _play(state, question.whose if open_for_it else prompts.card_player(state), known), None
