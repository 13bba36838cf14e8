"""The ground of a training patch, and everything on it that the network must not take for the figure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.images import Image
from vision.island.network import BASE, PATCH
from vision.training import art, paints, pieces, prints, stock
from vision.training.canvas import SHAPE, Camera, Canvas, Finish, Noise, edge, placed
from vision.training.paints import Scheme
from vision.training.sprites import LINEAR

CENTRE = np.full(2, (PATCH - 1) / 2)
_TILE = 72  # pixels of ground from which a patch is cut
_PROPS = {"marble": 0.36, "token": 0.17, "die": 0.12, "clutter": 0.1, "tree": 0.16, "finger": 0.09}
_T = TypeVar("_T")


@dataclass(frozen=True)
class Episode:
    """One figure on one table."""

    figure: stock.Figure
    scheme: Scheme
    camera: Camera
    board: tuple[Image, Image]
    change: float  # how much the light varies, from 0 to 1


class Backdrops:
    """A stock of shots and boards, and the ways to put anything but the wanted figure in a patch."""

    def __init__(self, rng: Generator, stock_size: int, photos: Sequence[Image] = (), hard: bool = False) -> None:
        """`hard` gives more of what confuses: meeples' poses, harsh light, and matt or half-hidden marbles."""
        self._hard = hard
        self.rng, self._noise = rng, Noise(rng)
        self._figures = [stock.figure(rng, pieces.HARD_FIGURES if hard else pieces.FIGURES) for _ in range(stock_size)]
        self._props = [stock.props(rng) for _ in range(stock_size // 6 + 1)]
        self._boards = [prints.board(rng, photos) for _ in range(stock_size // 2 + 1)]

    def _pick(self, things: list[_T]) -> _T:
        return things[self.rng.integers(len(things))]

    def _near(self, least: float, most: float) -> Image:
        turn = self.rng.uniform(0, 2 * np.pi)
        return np.asarray(self.rng.uniform(least, most) * np.array([math.cos(turn), math.sin(turn)]))

    def _grounds(self, episode: Episode, foot: Image, on_space: bool) -> tuple[Canvas, Canvas]:
        """The same piece of art twice, not quite in register. Games often print a player's colour under the piece."""
        rng, u = self.rng, self.rng.uniform
        board, spaces = episode.board if u() < 0.5 else self._pick(self._boards)
        space, middle = spaces[rng.integers(len(spaces))], np.full(2, (_TILE - 1) / 2)
        place = placed(space if on_space else u(60, 340, 2), u(1.1, 1.8) / BASE, u(0, 7))
        place[:, 2] -= place[:, :2] @ (middle + foot)
        tile = cv2.warpAffine(board, place, (_TILE, _TILE), flags=cv2.WARP_INVERSE_MAP | 1, borderMode=2)
        if u() < 0.2:
            own, sides, turn = paints.near(rng, self._pick(episode.scheme.colours), 0.1), self._pick([4, 30]), u(0, 7)
            art.disc(tile, middle + foot, BASE * math.exp(u(-0.6, 1.2)), own * u(0.8, 1.2), sides, turn)
            if u() < 0.5:
                ring = art.polygon(middle + foot, BASE * u(0.4, 0.8), sides, turn)
                cv2.fillConvexPoly(tile, ring, art.pen(own if u() < 0.4 else art.ink(rng) ** 0.4), cv2.LINE_AA, 4)
                cv2.polylines(tile, [ring], True, art.pen(art.ink(rng) * u()), 1, cv2.LINE_AA, 4)
        slip = np.column_stack([rng.normal(0, 0.012, (2, 2)), rng.normal(0, 0.5, 2)]) * self._pick([0.2, 1, 1, 2, 4])
        pair = []
        for matrix in (np.eye(2, 3), np.eye(2, 3) + slip):
            matrix[:, 2] += middle - matrix[:, :2] @ CENTRE
            ground = cv2.warpAffine(tile, matrix, SHAPE, flags=cv2.WARP_INVERSE_MAP | 1, borderMode=1)
            pair.append(Canvas(rng, self._noise, cv2.LUT(ground, LINEAR)))
        return pair[0], pair[1]

    def _prop(self, episode: Episode, seen: Canvas, bare: Canvas, at: Image, alike: bool) -> Image | float:
        """Something that is no figure, which may have been on the empty board too. Returns what it covers."""
        rng, u, figure = self.rng, self.rng.uniform, episode.figure
        kind = list(_PROPS)[np.searchsorted(np.cumsum(list(_PROPS.values())), 0.999 * u())]
        if self._hard and u() < 0.3:
            kind = "marble"
        # A counter is a token or a die, and a pawn from above is a ball: there, the same paint would be a lie.
        round_pawn = figure.kind in ("cone", "turned_piece") and figure.standing[0].tilt < 0.3
        if (figure.kind == "counter" and kind not in ("tree", "finger")) or (
            round_pawn and kind == "marble" and u() < 0.6
        ):
            alike = False
        colour = (
            paints.near(rng, self._pick(episode.scheme.colours), 0.08) if alike else paints.unlike(rng, episode.scheme)
        )
        finish, shot = paints.of_prop(rng, kind, colour, alike), self._pick(self._props)[kind]
        size, turn, where = u(0.8, 1.2), u(0, 7), u()
        if self._hard and kind == "marble":
            finish = replace(finish, gloss=math.exp(u(-6, -1)), outline=0.8 if u() < 0.25 else None)
            if u() < 0.2:
                return seen.paste(shot, placed(at, size, turn), finish, 1 - edge(rng, u(-3, 8)))
        if kind in ("tree", "finger"):
            at = at * 1.6 + self._near(0, 12)
        if kind == "tree":
            bare.paste(shot, placed(at, size, turn + self._pick([0, u(0, 7)])), finish)
        elif where > 0.78 and kind != "finger":
            bare.paste(shot, placed(at + self._near(0, self._pick([1, 10])), size, turn), finish)
            if where < 0.9:
                return 0.0
        return seen.paste(shot, placed(at, size, turn), finish)

    def _rival(self, episode: Episode, canvas: Canvas, at: Image, ghost: bool = False) -> Image:
        """Another player's figure, usually from the same mould."""
        rng = self.rng
        figure = episode.figure if rng.random() < 0.7 else self._pick(self._figures)
        shot = self._pick(figure.standing * 2 + figure.fallen)
        place = placed(at, rng.uniform(0.85, 1.15), rng.normal(0, 0.3), mirror=self._pick([1, -1]))
        return canvas.paste(shot, place, paints.rival(rng, episode.scheme).finish(rng, 0.5), ghost=ghost)

    def _paper(self, episode: Episode, canvas: Canvas, distance: float) -> Image:
        """A card or a note, in the figure's colour or in white."""
        rng, u = self.rng, self.rng.uniform
        own = paints.near(rng, episode.scheme.colours[0], 0.08) if u() < 0.6 else np.full(3, u(0.7, 1))
        corner = self._near(1, 1) * ((radius := u(22, 60)) * u(0.5, 1) + distance) + CENTRE
        sheet = np.zeros((*SHAPE, 3), "u1")
        art.disc(sheet, corner, radius, np.ones(3), 4, u(0, 7), u(0.5, 1))
        share, face = sheet[..., 0] / np.float32(255), self._pick(self._boards)[0][100:196:2, 100:196:2]
        canvas.image *= 1 - np.roll(share, rng.integers(-2, 3, 2), (0, 1))[..., None] * u(0, 0.5)
        printed = np.float32(u() ** 3)
        canvas.cover(share, (own**2.2).astype("f4") * (1 - printed) + printed * cv2.LUT(face, LINEAR))
        return share

    def _strokes(self, episode: Episode, canvas: Canvas) -> None:
        """Threads, wires, pencil and the light of a screen."""
        rng, lines = self.rng, np.zeros(SHAPE, "u1")
        corners = art.polygon(
            CENTRE + self._near(0, 20), rng.uniform(8, 30), int(rng.integers(2, 9)), rng.uniform(0, 7)
        )
        cv2.polylines(lines, [corners], True, (255,), self._pick([1, 1, 2]), cv2.LINE_AA, 4)
        colour = paints.near(rng, episode.scheme.colours[0], 0.2) if rng.random() < 0.5 else art.paint(rng)
        canvas.cover(lines * np.float32(rng.uniform(0.5, 1) / 255), (colour**2.2).astype("f4"))

    def _idol(self, episode: Episode, seen: Canvas, bare: Canvas, beside: bool) -> Image:
        """It is big and dark, and turns its bright eyes and mouth into view. Returns what it covers."""
        rng, u = self.rng, self.rng.uniform
        cover = edge(rng, u(0, 18) if beside else u(-14, 10))
        stone = art.ink(rng) ** 2.2 * 0.1 + np.float32(u(0, 0.04))
        bare.cover(np.roll(cover, rng.integers(-2, 3), 0), stone)
        seen.cover(cover, stone)
        shown, finish = (
            1 - cover if u() < 0.3 else None,
            Finish(episode.scheme.colours[0][None] ** 2.2 * u(0.3, 1), 0.05),
        )
        for eye in range(0 if beside else rng.integers(1, 4)):
            shot = self._pick(self._props)["marble" if eye else self._pick(["clutter", "mouth", "mouth"])]
            at, size = (self._near(10, 24), u(0.5, 1.1)) if eye else (self._near(0, 9), u(0.8, 1.3))
            seen.paste(shot, placed(at, size, u(0, 7)), finish, shown)
        return cover

    def _decoy(self, episode: Episode, seen: Canvas, bare: Canvas) -> None:
        """What draws the reader's eye to a place without the figure."""
        kind, at = self.rng.random(), self._near(0, self._pick([3, 9]))
        if kind < 0.4 or (self._hard and self.rng.random() < 0.2):
            self._prop(episode, seen, bare, at, self.rng.random() < 0.9)
        elif kind < 0.55:
            self._rival(episode, seen, at)
        elif kind < 0.65:
            self._idol(episode, seen, bare, beside=False)
        elif kind < 0.75:
            self._paper(episode, seen, self.rng.uniform(-25, 0))
        elif kind < 0.86:
            self._rival(episode, seen, self._near(0, 25), ghost=True)
        elif kind < 0.9:  # printed on the board, or gone since the board was photographed
            shot, place = self._pick(episode.figure.standing), placed(at, 1, self.rng.normal(0, 0.3))
            for canvas in (bare, seen)[: self._pick([1, 2])]:
                canvas.paste(shot, place, episode.scheme.finish(self.rng, 0))
        else:
            seen.glare() if kind < 0.95 else seen.shade()
