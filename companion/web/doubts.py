"""What the camera is not sure of just now, and why: for the camera button on the game page."""

from companion.games.game import Json
from companion.referee.island.play import IslandPlay
from companion.referee.play import Play
from vision.campfire.observation import FireObservation
from vision.island.observation import Observation

_NO_REASON = "The camera cannot see it well."


def _doubt(about: str, why: str | None, figure: str | None = None) -> Json:
    return {"about": about, "figure": figure, "why": why or _NO_REASON}


def doubts(play: Play | None, seen: object) -> list[Json]:
    """A figure that is not in the game, or not on the island, is not missed."""
    if play is None or play.match.game.is_over(play.match.state):
        return []
    found = []
    if isinstance(seen, Observation) and isinstance(play, IslandPlay):
        state = play.match.state
        found = [
            _doubt(state.who(colour), sighting.why, colour)
            for colour, sighting in seen.figures.items()
            if not sighting.sure and colour in state.figures
            if getattr(state.figures[colour], "place", "island") == "island"
        ]
    elif isinstance(seen, FireObservation) and not seen.sure and seen.why:
        found = [_doubt("The fire", seen.why)]
    if play.card_question and play.last_card and play.last_card.why:
        found.append(_doubt("The card", play.last_card.why))
    return found
