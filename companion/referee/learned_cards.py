"""Works out what an unnamed card does, from where it was laid and what followed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from companion.games.game import Face, Json, listed
from companion.referee.island.memory import SeenCard, TurnNotes
from companion.storage.deck import Deck
from companion.storage.unnamed import Clue, Unnamed


def kind_of(deck: Deck, card: Unnamed) -> str:
    return "souvenir" if card.place == "souvenirs" and "souvenir" in deck.game.faces else next(iter(deck.game.faces))


def face_of(deck: Deck, card: Unnamed, move: int | None = None) -> Face | None:
    """None until a play has shown a move, and in a game whose cards have none. `move` overrides the likeliest."""
    kind = kind_of(deck, card)
    move = next(iter(card.moves), None) if move is None else move
    if move is None or "move" not in deck.game.faces[kind].model_fields:
        return None
    cataclysm = card.place == "tracker" or (card.throws and not move)
    return deck.game.face(kind, {"move": move, "cataclysm": cataclysm, "embers": int(card.throws and not cataclysm)})


@dataclass(frozen=True)
class Learner:
    """What one match's referee may learn of unnamed cards from the deck, and teach it."""

    deck: Deck | None = None
    sitting: str = ""  # tells the cards of this match, since this start, from those of others
    places: Callable[[], Collection[str]] = tuple

    @property
    def sees_cards(self) -> bool:
        return "discard" in self.places()

    def moves(self, card: SeenCard) -> list[int]:
        """Those that fit its other plays, the likeliest first."""
        return self._before(card).moves

    def face(self, card: SeenCard, move: int, marble: bool) -> Json | None:
        unnamed = self._before(card).with_clue(self._play(card), Clue(marble=marble))
        face = face_of(self.deck, unnamed, move) if self.deck else None
        return face.model_dump() if face else None

    def teach(self, notes: TurnNotes) -> None:
        if self.deck and notes.card and notes.card.look and notes.moves:
            clue = Clue(moves=list(notes.moves), marble=notes.marble)
            self.deck.note(notes.card.look, self._play(notes.card), clue)

    def _play(self, card: SeenCard) -> str:
        return f"{self.sitting}.{card.number}"

    def _before(self, card: SeenCard) -> Unnamed:
        known = self.deck.unnamed.get(card.look or "") if self.deck else None
        clues = {play: clue for play, clue in known.clues.items() if play != self._play(card)} if known else {}
        return Unnamed.model_construct(photo=b"", place=card.place, clues=clues)


def _why(card: Unnamed) -> str:
    moves, plays = card.moves, len(card.clues)
    reasons = ["it was laid on the tracker"] * (card.place == "tracker")
    if moves:
        reasons.append(f"a move of {moves[0]} {'fits' if len(moves) == 1 else 'best fits'} where figures went")
    reasons += ["a marble followed it"] * card.throws
    seen = "Not played yet" if not plays else "Played once" if plays == 1 else f"Played {plays} times"
    return f"{seen}: {listed(reasons)}." if reasons else f"{seen}."


def worked_out(deck: Deck) -> list[Json]:
    """For the Cards page, where each can be confirmed or corrected."""
    found = []
    for key, card in deck.unnamed.items():
        face = face_of(deck, card)
        shown = {"card": face and face.model_dump(), "name": face and face.name}
        found.append({"key": key, "kind": kind_of(deck, card), "plays": len(card.clues), **shown, "why": _why(card)})
    return found
