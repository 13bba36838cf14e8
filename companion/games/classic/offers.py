"""Who could play a card now, and on whom: the answers to "who played it?"."""

from collections.abc import Iterator

from companion.games.classic import cards, chains, effects, gains, hands, turns
from companion.games.classic.cards import Kind
from companion.games.classic.state import ClassicState, Played
from companion.games.game import Json, Option


def by_nearness(state: ClassicState) -> list[str]:
    """The awaited figure first."""
    first = state.order.index(turns.awaited(state))
    return state.order[first:] + state.order[:first]


def _aims(state: ClassicState, coming: ClassicState, colour: str, kind: Kind) -> list[tuple[str | None, bool]]:
    """Each target that is worth trying, and whether the card waits for its move."""
    family, up, last = cards.family(kind), coming.turn.figure, state.turn.figure
    if family == "take_card":
        return [(other, False) for other in state.order]
    if family == "back":
        targets = state.order if state.house.back_any_time else dict.fromkeys([up, last])
        return [*((target, False) for target in targets), *[(up, True)] * coming.turn.fresh]
    if family == "another_turn":
        return [(None, False)] + [(other, False) for other in state.order if other != colour]
    if family == "reroll":
        return [(target, False) for target in dict.fromkeys([up, last if state.turn.cave_roll else up])]
    unseen = (family == "talisman" and not state.turn.open_fireball) or (
        family == "fake_jewel" and not gains.robbed(state)
    )
    return [(up if unseen or family == "ahead" else None, False)]


def _is_legal(state: ClassicState, coming: ClassicState, play: Played) -> bool:
    whose, again = effects.whose_turn(state, play)
    stays = whose is None or (whose == state.turn.figure and (again or whose != coming.turn.figure))
    if not stays and whose != coming.turn.figure:
        return False
    barred = play.kind == "talisman" and chains.talisman_refusal(state, play.figure)
    return not (barred or effects.refusal(state if stays else coming, play))


def _was_legal(earlier: ClassicState, play: Played) -> bool:
    return not hands.refusal(earlier, play.figure, play.kind) and _is_legal(earlier, turns.coming(earlier), play)


def _label(state: ClassicState, coming: ClassicState, play: Played) -> str:
    label = state.who(play.figure)
    if play.target and play.target != play.figure:
        label += f" {'from' if play.kind == 'take_card' else 'on'} {state.who(play.target)}"
    if cards.family(play.kind) == "back" and play.target == coming.turn.figure and coming.turn.fresh:
        label += ", after the move" if play.after else ", before the roll"
    return label


def _could_cancel(state: ClassicState, colour: str) -> bool:
    chain = state.chain
    if chain is None or chains.cancel_refusal(state, colour):
        return False
    cancellers, card = chains.cancellers(chain), chain.card
    robbed = card.kind == "take_card" and card.target == colour and len(cancellers) % 2 == 0
    held = chains.rewound(state, chain) if robbed else state  # the card that would be taken may be the Cancel
    own = colour == (cancellers[-1] if cancellers else card.figure)  # nobody cancels their own card
    return not (own or hands.refusal(held, colour, "cancel"))


def claims(state: ClassicState, suffix: str = "") -> list[Option]:
    holders = [colour for colour in by_nearness(state) if not hands.refusal(state, colour, "fireball")]
    return [Option(state.who(c) + suffix, [{"type": "claim", "figure": c}], colour=c) for c in holders]


def plays(state: ClassicState, coming: ClassicState, kind: Kind) -> Iterator[Option]:
    """`coming` is the game as it will be on the awaited turn."""
    for colour in by_nearness(state):
        action: Json = {"type": "play_card", "figure": colour, "card": {"kind": kind}}
        if kind == "cancel" and _could_cancel(state, colour):
            yield Option(state.who(colour), [action], colour=colour)
        if kind == "cancel" or hands.refusal(state, colour, kind):
            continue
        for target, after in _aims(state, coming, colour, kind):
            play = Played(figure=colour, kind=kind, target=target, after=after)
            if _is_legal(state, coming, play):
                label, aimed = _label(state, coming, play), action | {"target": target, "after": after}
                yield Option(label, [aimed], colour=colour)
                if chains.can_go_first(state, colour) and _was_legal(chains.before_the_last_card(state), play):
                    yield Option(f"{label}, at the same moment", [aimed | {"together": True}], colour=colour)
    if kind == "fireball" and (state.turn.assumed or state.unclaimed):
        yield from claims(state, ": the one just rolled")


def discards(state: ClassicState, kind: Kind) -> list[Option]:
    """For a card whose effect is not to be recorded."""
    holders = [colour for colour in by_nearness(state) if state.figures[colour].hand] or by_nearness(state)
    discard = {"type": "discard", "card": {"kind": kind}, "anyway": True}
    return [Option(state.who(colour), [discard | {"figure": colour}], colour=colour) for colour in holders]
