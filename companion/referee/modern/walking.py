"""Brings a turn's card, route and pickups into line with the likeliest way, whenever its card or move changes."""

from dataclasses import replace

from companion.games.game import Json
from companion.games.island.board import Board
from companion.games.modern import gains, routes
from companion.games.modern.records import Gain, Turn
from companion.games.modern.state import ModernState
from companion.referee.island.draft import Deed, Draft
from companion.referee.island.memory import Chance
from companion.referee.learned_cards import Learner
from companion.referee.modern import ways
from companion.referee.modern.ways import Way

_FROM_THE_WAY = ("choose_way", "accept", "decline", "take_snapshot", "take_heart")
_CLEAR = 1.0  # by how much one way must beat another that brings something else, or the players are asked
_NO_CARD, _NO_MOVE = 3.5, 3.0
_THROWN_FIRST = 2.0  # a marble has rolled on a turn that has no move yet
_BEYOND = 5.2  # a move that no way explains


def _worked_out(deed: Deed) -> bool:
    kind = deed.action["type"]
    return not deed.said and (kind in _FROM_THE_WAY or (kind == "play_card" and "guess" in deed.action))


def forget_way(draft: Draft[ModernState], number: int) -> None:
    """Takes back what was worked out from a turn's move, before that is said again."""
    draft.rewrite({deed: [] for deed in draft.find(number, _worked_out)})
    draft.memory.note(number, routed_for=None)


def open_turn(draft: Draft[ModernState], number: int) -> Turn | None:
    return next((turn for turn in draft.state.open_turns if turn.number == number), None)


def _grounds(draft: Draft[ModernState], turn: Turn) -> object:
    """What a turn's way is worked out from. One that stopped short is looked at again when the turn is over."""
    notes = draft.memory.of_turn(turn.number)
    named = None if notes.card and notes.card.face is None else turn.card
    short = turn is not draft.state.turn and not turn.arrived
    return turn.end, named, notes.card, notes.marble and not named, short


def leave_as_it_is(draft: Draft[ModernState]) -> None:
    """Forgets what was seen of the turns and cards that a person has taken back."""
    memory, now = draft.memory, draft.state.turn
    memory.turns = {number: notes for number, notes in memory.turns.items() if number <= now.number}
    memory.chances = [c for c in memory.chances if c.turn < now.number or (c.turn == now.number and now.moved)]
    memory.owed = []
    for turn in draft.state.open_turns:
        card = memory.of_turn(turn.number).card
        memory.note(turn.number, card=card if turn.card or (card and not card.face) else None)
        memory.note(turn.number, routed_for=_grounds(draft, turn))


def settle(draft: Draft[ModernState], learner: Learner, looked: bool) -> None:
    """`looked`: the table has just been seen, so a move that is not there was not made."""
    for number in [turn.number for turn in draft.state.open_turns]:
        turn, notes = open_turn(draft, number), draft.memory.of_turn(number)
        if turn is None:
            continue
        over = turn is not draft.state.turn
        if notes.routed_for != _grounds(draft, turn):
            forget_way(draft, number)
            _route(draft, number, learner, over)
            draft.memory.note(number, routed_for=_grounds(draft, open_turn(draft, number) or turn))
        turn, notes = open_turn(draft, number) or turn, draft.memory.of_turn(number)
        lacks = _NO_CARD * (learner.sees_cards and not (turn.card or notes.card))
        overdue = notes.overdue or (looked and over)
        lacks += _NO_MOVE * (overdue and not (turn.moved or draft.state.stays(turn)))
        unlikely = notes.misfit * (turn.card is not None) + lacks * over
        unlikely += _THROWN_FIRST * (notes.marble and not (turn.moved or draft.state.stays(turn)))
        draft.memory.note(number, overdue=overdue, unlikely=unlikely)


def _route(draft: Draft[ModernState], number: int, learner: Learner, over: bool) -> None:
    board, turn, notes = draft.state.board, open_turn(draft, number), draft.memory.of_turn(number)
    assert turn
    unnamed = notes.card if notes.card and turn.card is None else None
    if board is None or turn.end is None or not turn.starts:
        if unnamed and board and over and notes.marble and not turn.moved:
            draft.memory.note(number, moves=(0,))
            _play(draft, turn, learner.face(unnamed, 0, marble=True))
        return
    usual = learner.moves(unnamed) if unnamed else []
    found = ways.weigh(draft, board, turn, usual)
    best = found[0] if found else None
    misfit = _BEYOND if best is None else best.misfit if over or not best.pause else best.misfit / 2
    draft.memory.note(number, misfit=misfit + over * bool(best and best.pause))
    if unnamed and best:
        draft.memory.note(number, moves=ways.moves_that_fit(ways.weigh(draft, board, turn) if usual else found))
        move = next(filter(best.route.completes, usual), best.route.steps)
        _play(draft, turn, learner.face(unnamed, move, notes.marble))
    turn = open_turn(draft, number) or turn
    _pass_slabs(draft, turn, routes.slabs_along(board, best.route.spaces) if best else [])
    if not draft.find(number, lambda deed: deed.said and deed.action["type"] in _FROM_THE_WAY):
        for action in _following(draft, board, turn, found, over):
            draft.within(number, action | {"figure": turn.figure})


def _play(draft: Draft[ModernState], turn: Turn, face: Json | None) -> None:
    if face:
        guess = f"{draft.state.who(turn.figure)}'s card on turn {turn.number} is worked out from play."
        draft.within(turn.number, {"type": "play_card", "figure": turn.figure, "card": face, "guess": guess})


def _pass_slabs(draft: Draft[ModernState], turn: Turn, slabs: list[str]) -> None:
    """A chance that has been used stays. One that the new way does not give is only a faint one."""
    kept = []
    for chance in draft.memory.chances:
        passed = chance.turn != turn.number or chance.slab in slabs
        if chance.turn == turn.number and passed:
            slabs.remove(chance.slab)
        if passed or chance.take:
            kept.append(chance if passed else replace(chance, passed_up=True))
    draft.memory.chances = kept + [Chance(slab, turn.number, turn.figure) for slab in slabs]


def _following(draft: Draft[ModernState], board: Board, turn: Turn, found: list[Way], over: bool) -> list[Json]:
    """The actions that make the rules agree with the likeliest way."""
    state, who = draft.state, draft.state.who(turn.figure)
    stands: Json = {"type": "accept"}
    if not found or found[0].misfit >= ways.MISCOUNT or found[0].pause:
        fit = f"a move of {turn.card.move}" if turn.card else "one move"
        stands["guess"] = f"{who}'s move on turn {turn.number} does not fit {fit}. It stands."
    if not found:
        return [stands]
    if found[0].pause and not over:
        return []
    likely = [way for way in found if way.cost < found[0].cost + _CLEAR]
    brings = [state.gains_along(board, turn.model_copy(update={"others": w.turn.others}), w.route) for w in likely]
    wanted, fits = brings[0], turn.arrived and not turn.note
    if fits and any(sorted(map(repr, other)) != sorted(map(repr, wanted)) for other in brings):
        return []
    alike = [way for way in turn.ways if sorted(map(repr, way.gains)) == sorted(map(repr, wanted))]
    actions = [] if fits else [stands]
    if alike:
        return actions + [{"type": "choose_way", "spaces": alike[0].spaces}] * bool(routes.ways_to_choose(turn))
    if routes.ways_to_choose(turn):
        actions.append({"type": "choose_way", "spaces": turn.ways[0].spaces})
    had = turn.ways[0].gains if turn.ways else []
    actions += [{"type": "decline", "gain": g.model_dump()} for g in had if g not in wanted and gains.is_optional(g)]
    return actions + [take for gain in wanted if gain not in had for take in _taking(state, gain)]


def _taking(state: ModernState, gain: Gain) -> list[Json]:
    if gain.kind == "snapshot":
        return [{"type": "take_snapshot", "colour": gains.describe(state, gain)[1], "anyway": True}]
    return [{"type": "take_heart", "anyway": True}] if gain.kind == "heart" else []
