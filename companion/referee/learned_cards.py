"""Works out what an unnamed card does, from where it was laid and what followed."""

from companion.games.game import Face, Json, listed
from companion.storage.deck import Deck
from companion.storage.unnamed import Unnamed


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
