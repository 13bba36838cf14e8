"""Actions that play cards, on anyone's turn, and that answer them: last in, first out."""

from typing import ClassVar, Literal

from companion.games.classic import card_events, cards, dice, effects, hands, turns
from companion.games.classic.action import Action, Story
from companion.games.classic.cards import Card
from companion.games.classic.setup import HAND
from companion.games.classic.state import Answer, Chain, ClassicState, Played, Position
from companion.games.errors import Illegal, Malformed

_POSITION = set(Position.model_fields)
_TOO_LATE = "By your house rule, a token cannot be traded for an answer."


def _restore(state: ClassicState, position: Position) -> None:
    for name, value in Position.model_validate(position.model_dump()):
        setattr(state, name, value)


def _rewind(state: ClassicState, chain: Chain) -> None:
    """To where every card of the chain is on the table, and none has taken effect."""
    _restore(state, chain.before)
    hands.spend(state, chain.card.figure, chain.card.kind, [])
    for answer in chain.answers:
        if answer.how == "cancel":
            hands.spend(state, answer.figure, "cancel", [])
        else:
            hands.trade_token(state, answer.figure, [])


def rewound(state: ClassicState, chain: Chain) -> ClassicState:
    earlier = state.fork()
    _rewind(earlier, chain)
    return earlier


def cancellers(chain: Chain) -> list[str]:
    return [answer.figure for answer in chain.answers if answer.how == "cancel"]


def cancel_refusal(state: ClassicState, colour: str) -> str | None:
    chain = state.chain
    if chain is None:
        return "There is no card to cancel."
    if chain.card.kind == "fireball":
        return "A Fireball card cannot be cancelled. A Talisman stops it."
    return _TOO_LATE if Answer(figure=colour, how="token") in chain.answers and not state.house.token_answers else None


def talisman_refusal(state: ClassicState, colour: str) -> str | None:
    ball = state.turn.open_fireball
    return _TOO_LATE if ball and colour in ball.traders and not state.house.token_answers else None


def can_go_first(state: ClassicState, colour: str) -> bool:
    """Whether this player's card would go before the last one, had both been announced at once."""
    chain = state.chain
    rival = chain and not chain.answers and chain.card.figure != colour
    return bool(rival and state.house.active_first and colour == turns.awaited(state))


def before_the_last_card(state: ClassicState) -> ClassicState:
    earlier = state.fork()
    if state.chain:
        _restore(earlier, state.chain.before)
    return earlier


class PlayCard(Action):
    """Plays a card, on anyone's turn.

    `target` is on whom. `after` puts a Move Back after a roll that nobody told. `together` says that it was announced
    at the same moment as the card before.
    """

    type: Literal["play_card"]
    figure: str
    card: Card
    target: str | None = None
    after: bool = False
    together: bool = False
    keeps_chain: ClassVar[bool] = True

    def apply(self, state: ClassicState, story: Story) -> None:
        state.figure(self.target or self.figure)
        if self.card.kind == "cancel":
            self._cancel(state, story)
            return
        if cards.family(self.card.kind) in effects.NEED_A_TARGET and self.target is None:
            raise Malformed(f"Say on whom {self.card.name} is played.")
        rival = state.chain if self.together and can_go_first(state, self.figure) else None
        if rival:
            _restore(state, rival.before)
        self._play(state, Played(figure=self.figure, kind=self.card.kind, target=self.target, after=self.after), story)
        if rival and self._is_possible(state, rival.card):
            self._play(state, rival.card, story)
        elif rival:
            state.chain = None
            hands.spend(state, rival.card.figure, rival.card.kind, story)
            story.append(card_events.too_late(state, rival.card.figure, rival.card.kind))

    def _is_possible(self, state: ClassicState, play: Played) -> bool:
        try:
            self._play(state.fork(), play, [])
        except Illegal:
            return False
        return True

    def _allow(self, *refusals: str | None) -> None:
        for refusal in refusals:
            self.require(not refusal, refusal or "")

    def _play(self, state: ClassicState, play: Played, story: Story) -> None:
        self._allow(hands.refusal(state, play.figure, play.kind))
        whose, again = effects.whose_turn(state, play)
        if whose:
            turns.reach(state, whose, self, story, again)
        self._allow(effects.refusal(state, play))
        if play.kind == "talisman":
            self._allow(talisman_refusal(state, play.figure))
            if not state.turn.open_fireball and whose and dice.could_be_a_one(state):
                dice.assume_a_one(state, story)
        state.chain = Chain(before=Position.model_validate(state.model_dump(include=_POSITION)), card=play)
        hands.spend(state, play.figure, play.kind, story)
        story.append(card_events.played(state, play.figure, play.kind, play.target))
        effects.carry_out(state, play, story)

    def _cancel(self, state: ClassicState, story: Story) -> None:
        chain = state.chain
        self._allow(cancel_refusal(state, self.figure))
        if chain:
            _rewind(state, chain)
        self._allow(hands.refusal(state, self.figure, "cancel"))
        hands.spend(state, self.figure, "cancel", story)
        story.append(card_events.played(state, self.figure, "cancel"))
        if chain:
            chain.answers.append(Answer(figure=self.figure, how="cancel"))
            stands = len(cancellers(chain)) % 2 == 0
            story.append(card_events.answered(state, chain.card.kind, stands))
            if stands:
                effects.carry_out(state, chain.card, story)


class Discard(Action):
    """A card that came to nothing, or whose effect is recorded already: a chain's outcome without its steps."""

    type: Literal["discard"]
    figure: str
    card: Card | None = None

    def apply(self, state: ClassicState, story: Story) -> None:
        kind = self.card.kind if self.card else None
        refusal = hands.refusal(state, self.figure, kind)
        self.require(not refusal, refusal or "")
        hands.spend(state, self.figure, kind, story)
        story.append(card_events.discarded(state, self.figure, kind))


class TradeToken(Action):
    """Trades a player's token for a full hand."""

    type: Literal["trade_token"]
    figure: str
    keeps_chain: ClassVar[bool] = True

    def apply(self, state: ClassicState, story: Story) -> None:
        figure = state.figure(self.figure)
        self.require(figure.token == "held", f"{figure.name} has no token.")
        self.require(figure.hand < HAND, f"{figure.name}'s hand is full already.")
        hands.trade_token(state, self.figure, story)
        if state.chain:
            state.chain.answers.append(Answer(figure=self.figure, how="token"))
        if ball := state.turn.open_fireball:
            ball.traders.append(self.figure)
