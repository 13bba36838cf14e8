"""Turns the spots where cards land into piles: guessed, proposed to the players, saved, and then watched."""

import threading
from dataclasses import replace

from companion.app.notices import LONG_NOTICE
from companion.app.session import MatchSession
from companion.app.table_camera import TableCamera
from companion.calibration.from_play import save_places
from companion.calibration.piles import DISCARD, Candidate, PileFinder, continues, with_pile
from companion.calibration.places import places_of
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.match import Stale
from vision.cards.played import Played, Spot
from vision.images import Point

_TRACKER = "tracker"


class PileKeeper:
    """Stands between the camera and the referee, who is only ever given a card with the name of its place.

    Its lock may be held while the match's is taken, never the other way round, so `view` takes none.
    """

    def __init__(self, session: MatchSession, camera: TableCamera) -> None:
        self._session, self._camera = session, camera
        self._lock = threading.Lock()
        self._finder = PileFinder(())
        self._for: object = None  # the table and the match that the finder is about
        self._revision = -1  # of the match, when a card last landed on no pile

    def placed(self, played: Played) -> Played | None:
        """The card as the referee should hear of it, or None if it lies on no pile."""
        with self._lock:
            if (game := self._camera.game) is None:
                return None if played.spot else played
            if self._for != self._watching:
                self._for, self._finder = self._watching, PileFinder(list(places_of(game)), self._finder.next_number)
            finder = self._finder
            if (candidate := finder.count(played)) is None:
                return played
            self._revision = self._session.match.revision if self._session.match else -1
            place = DISCARD if candidate is finder.guess else _TRACKER if self._on_tracker(candidate) else None
            if place == _TRACKER or (place and finder.proven):
                try:
                    self._save(game, candidate, place)
                except (Malformed, OSError) as error:
                    self._session.notices.post("piles", f"The pile cannot be saved. {error}", LONG_NOTICE)
            self._tell_the_referee()
            return replace(played, place=place, spot=None) if place else None

    def view(self) -> Json | None:
        """The proposal for the page, if there is one."""
        candidate, game = self._proposal, self._camera.game
        if candidate is None or game is None:
            return None
        guessed = candidate is self._finder.guess
        return {
            "number": candidate.number,
            "text": "Cards here count as played. Which pile is it?"
            if guessed
            else "A card landed here. Which pile is it?",
            "picture": f"/api/piles/card.jpg?number={candidate.number}&card={candidate.cards}",
            "options": [{"place": name, "label": places_of(game)[name].capitalize()} for name in self._finder.unused],
        }

    def picture(self) -> bytes | None:
        return candidate.last.photo if (candidate := self._proposal) else None

    def answer(self, number: int, place: str | None) -> None:
        """`place` None says that it is no pile. A card that waited for this answer is played, unless play went on."""
        with self._lock:
            candidate, game, finder = self._proposal, self._camera.game, self._finder
            if candidate is None or game is None or candidate.number != number:
                raise Stale("That pile is no longer in question.")
            counted = candidate is finder.guess
            if place is None:
                finder.settle(candidate, None)
            elif place in finder.unused:
                self._save(game, candidate, place)
            else:
                raise Malformed(f'"{place}" is not on offer. Choose from: {", ".join(finder.unused)}.')
            self._tell_the_referee()
            with self._session.changing():
                play = self._session.play
                if play and place and not counted and play.match.revision == self._revision:
                    play.see_card(replace(candidate.last, place=place, spot=None))

    @property
    def _watching(self) -> object:
        match = self._session.match
        return self._camera.game, self._camera.table.scene, match and match.id

    @property
    def _proposal(self) -> Candidate | None:
        return self._finder.proposal if self._for == self._watching else None

    def _saved(self, spot: Spot) -> dict[str, list[Point]]:
        """The saved places, in the spot's pixels."""
        if (places := self._camera.table.places) is None:
            return {}
        across, down = (new / old for new, old in zip(spot.size, places.size, strict=True))
        return {name: [(x * across, y * down) for x, y in corners] for name, corners in places.outlines.items()}

    def _on_tracker(self, candidate: Candidate) -> bool:
        """Cards go side by side on a tracker, so the next one lands just outside the place round the first."""
        saved = self._saved(candidate.spot)
        beside = [name for name, outline in saved.items() if continues(outline, candidate.spot)]
        return beside == [_TRACKER] and candidate.cards == 1 and DISCARD not in self._finder.unused

    def _save(self, game: str, candidate: Candidate, place: str) -> None:
        camera, spot = self._camera, candidate.spot
        saved = self._saved(spot)
        extend = place == _TRACKER and place in saved and continues(saved[place], spot)
        places = save_places(camera.calibrations, game, spot.size, with_pile(saved, place, spot, extend))
        self._finder.settle(candidate, place)
        with self._session.lock:
            if self._for == self._watching:
                camera.table = replace(camera.table, places=places)
                camera.eye.watch_cards(places)

    def _tell_the_referee(self) -> None:
        with self._session.changing():
            play, places = self._session.play, self._camera.table.places
            if play and self._for == self._watching:
                names = {*(places.outlines if places else ()), *[DISCARD] * bool(self._finder.guess)}
                play.camera = replace(play.camera, places=tuple(sorted(names)))
