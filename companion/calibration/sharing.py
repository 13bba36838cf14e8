"""Lets two games that are played on the same island share its photo, figures and map.

Each game keeps a whole calibration of its own, so that damage to one leaves the other. A save is copied across.
"""

from contextlib import suppress

from companion.calibration.album import Album
from companion.calibration.draft import Changes, draft_of
from companion.calibration.drawing import carried_places
from companion.calibration.record import MAX_SHOTS, Record
from companion.calibration.store import Calibration, Calibrations, Damaged
from companion.catalog import CATALOG
from companion.games.errors import Malformed
from vision.island import fit

_SHARED = ("photo", "from_camera", "outline", "board", "lens", "lock_camera", "answered")


def twin_of(game: str) -> str | None:
    """The other game whose island may be the same."""
    island = CATALOG[game].calibration.island
    twins = [name for name, entry in CATALOG.items() if name != game and entry.calibration.island == island]
    return twins[0] if island and twins else None


def saved_twin(calibrations: Calibrations, game: str) -> Calibration | None:
    with suppress(Damaged):
        return calibrations.load(twin) if (twin := twin_of(game)) else None
    return None


def share(calibrations: Calibrations, game: str) -> None:
    """Takes the twin's island for this game, and keeps the two in step from now on."""
    with calibrations.lock:
        twin = twin_of(game)
        if not (twin and saved_twin(calibrations, game)):
            raise Malformed("No other game has been set up on this island yet.")
        draft_of(calibrations, game).discard()
        draft_of(calibrations, twin).change_saved(lambda _: {"same_island": True})
        pass_on(calibrations, twin)


def stop_sharing(calibrations: Calibrations, game: str) -> None:
    """Each game keeps what it has."""
    with calibrations.lock:
        for name in filter(None, (game, twin_of(game))):
            if (draft := draft_of(calibrations, name)).saved():
                draft.change_saved(lambda _: {"same_island": False})


def pass_on(calibrations: Calibrations, game: str) -> str | None:
    """Copies what is saved for a game to its twin, if they share. Gives the twin's name if it did."""
    with calibrations.lock:
        source, twin = calibrations.load(game), twin_of(game)
        if not (source and twin and source.record.same_island):
            return None
        draft = draft_of(calibrations, twin)
        draft.change_saved(lambda record: _taking(record, draft.saved(), source), Album(source.folder))
        return twin


def _taking(record: Record, own: Calibration | None, source: Calibration) -> Changes:
    """Treasures and card piles differ between the games, so they stay, unless the board in the photo is another."""
    theirs = source.record
    treasures, places = [shot for shot in record.shots if shot.shows == "treasures"], record.places
    if own and record.photo and record.photo != theirs.photo:
        carry = None
        if theirs.photo and record.outline and record.photo.has_shape_of(theirs.photo):
            carry = fit.by_photo(
                Album(own.folder).image(record.photo), record.outline, Album(source.folder).image(theirs.photo)
            )
        treasures = treasures if carry else []
        places = carried_places(places, record.photo, theirs.photo, carry) if carry and theirs.photo else None
    shots = [*theirs.figure_shots, *treasures][:MAX_SHOTS]
    return {name: getattr(theirs, name) for name in _SHARED} | {"shots": shots, "places": places, "same_island": True}
