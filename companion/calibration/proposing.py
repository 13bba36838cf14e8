"""Makes a game's map, with its slabs and treasures, from what can be seen in the board's photo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.calibration.album import Album
from companion.calibration.draft import Changes
from companion.calibration.record import COLOURS, MAX_SHOTS, Record, Shot, Tap
from companion.catalog import find_entry
from companion.games.errors import Malformed
from companion.games.island.board import Board, Point, Space
from vision.images import Image
from vision.island import fit
from vision.mapping.examples import token_examples
from vision.mapping.figures import find_figures
from vision.mapping.looks import Looks
from vision.mapping.proposal import Progress, propose_map

_ONE_SLAB = 0.7  # tokens this many steps apart or less lie on the same slab
_REACH = 1.8  # steps from a slab to the furthest space that may reach it
_VIVID = tuple(colour for colour in COLOURS if colour not in ("white", "grey", "black", "brown"))


@dataclass(frozen=True)
class ProposedMap:
    """A board in pixels of its photo, and the tokens of each kind, the most typical first."""

    board: Board
    tokens: dict[str, list[Point]]
    guessed: list[str]  # spaces that were not seen, but fill a gap in a trail


def propose_board(
    game: str, photo: Image, corners: Sequence[Point], taps: Sequence[Point], progress: Progress
) -> ProposedMap:
    found = propose_map(photo, corners, taps, progress)
    names = [f"s{number}" for number in range(1, len(found.spaces) + 1)]
    spaces = dict(zip(names, found.spaces, strict=True))
    links = tuple((names[a], names[b]) for a, b in found.links)
    step = Board(spaces={name: Space(at=at) for name, at in spaces.items()}, links=links).step
    looks = Looks(photo, corners, step)
    tokens = looks.sort_tokens(found.tokens, find_entry(game).calibration.treasures)
    marked = [name for name, at in spaces.items() if any(tokens.values()) and looks.has_triangles(at)]
    heaps = {
        f"slab{n}": heap for n, heap in enumerate(_heaps([at for kind in tokens.values() for at in kind], step), 1)
    }
    slabs = {name: (x, y) for name, heap in heaps.items() for x, y in [np.mean(heap, axis=0).round(1).tolist()]}
    reached = _reached_from(spaces, marked, slabs, step)
    if len(reached.keys() & marked) > 0.6 * len(reached):
        # The triangles can be read on this board, so a small heap beside a space without them is a marble.
        usual = np.median([len(heap) for heap in heaps.values()])
        reached = {space: slab for space, slab in reached.items() if space in marked or len(heaps[slab]) >= usual}
    on_slabs = {at for slab in reached.values() for at in heaps[slab]}
    tokens = {kind: [at for at in places if at in on_slabs] for kind, places in tokens.items()}
    board = Board(
        spaces={name: Space(at=at, slab=reached.get(name)) for name, at in spaces.items()},
        links=links,
        slabs={name: at for name, at in slabs.items() if name in reached.values()},
    )
    return ProposedMap(board, tokens, [names[index] for index in found.guessed])


def _heaps(tokens: list[Point], step: float) -> list[list[Point]]:
    heaps: list[list[Point]] = []
    for token in sorted(tokens):
        touching = [heap for heap in heaps if any(math.dist(token, other) < _ONE_SLAB * step for other in heap)]
        heaps = [heap for heap in heaps if heap not in touching] + [[token, *(at for heap in touching for at in heap)]]
    return heaps


def _reached_from(spaces: dict[str, Point], marked: list[str], slabs: dict[str, Point], step: float) -> dict[str, str]:
    """Each slab gets the nearest free space, and one with triangles counts as nearer."""
    pairs = sorted(
        (distance - 0.5 * step * (space in marked), space, slab)
        for space in spaces
        for slab in slabs
        if (distance := math.dist(spaces[space], slabs[slab])) < _REACH * step
    )
    reached: dict[str, str] = {}
    for _, space, slab in pairs:
        if space not in reached and slab not in reached.values():
            reached[space] = slab
    return reached


def outline_of(record: Record) -> Sequence[Point]:
    """The board's corners, or those of a photo that has none marked."""
    if record.photo is None:
        raise Malformed("Photograph the board first.")
    width, height = record.photo.size
    return record.outline or [(0, 0), (width, 0), (width, height), (0, height)]


def take_proposal(record: Record, album: Album, proposed: ProposedMap) -> Changes:
    """The treasures are taught from the board's photo, unless the owner has shown them in another.

    It is all kinds or none, since the camera would say nothing when a kind that it does not know is taken.
    """
    shots = [shot for shot in record.shots if shot.shows != "treasures" or (shot.taps and shot.photo != record.photo)]
    untaught = len(shots) < MAX_SHOTS and all(shot.shows != "treasures" for shot in shots)
    if record.photo and record.outline and proposed.tokens and untaught:
        examples = token_examples(album.image(record.photo), record.outline, proposed.tokens, proposed.board.step)
        if examples.keys() == proposed.tokens.keys():
            taps = tuple(Tap(name=kind, at=at) for kind, at in examples.items())
            shots.append(Shot(photo=record.photo, shows="treasures", taps=taps))
    return {"board": proposed.board, "loose": None, "shots": shots, "answered": ()}


def seen_on_spaces(record: Record, album: Album) -> dict[str, object]:
    """The spaces that have red triangles, and those that have a colour of their own."""
    if not (record.photo and record.board and record.board.step):
        return {"triangles": [], "tints": {}}
    places = {name: space.at for name, space in record.board.spaces.items()}
    looks = Looks(album.image(record.photo), record.outline or fit.around(list(places.values())), record.board.step)
    tints = zip(places, looks.tints(list(places.values()), _VIVID), strict=True)
    return {
        "triangles": [name for name, at in places.items() if looks.has_triangles(at)],
        "tints": {name: tint for name, tint in tints if tint},
    }


def tap_figures(record: Record, album: Album) -> Changes:
    """Proposes the taps on the newest photo of pieces. Figures that are taught already keep their names."""
    *earlier, shot = record.shots
    if not record.photo or shot.shows == "treasures":
        return {}
    names = record.figures if shot.shows == "fallen" else COLOURS
    empty, photo = album.image(record.photo), album.image(shot.photo)
    found = find_figures(empty, record.outline, photo, names, record.figures) if names else {}
    taps = tuple(Tap(name=name, at=at) for name, at in found.items())
    return {"shots": [*earlier, Shot(photo=shot.photo, shows=shot.shows, taps=taps)]}
