"""A camera that is never wrong, so that a referee can be tried on many practice games in seconds."""

import copy
import math
from unittest import mock

import numpy as np

from companion.camera.inline import InlineEye
from companion.camera.messages import EyeStatus, Report
from companion.catalog import find_game
from hardware.cameras import CameraError
from vision.cards.played import Played
from vision.island.observation import Glimpse, Observation, Passing, Reach, Sighting


class IdealEye(InlineEye):
    """Is fed the practice game in place of its picture. Like a real eye, it reports only what is at rest."""

    def _connect(self, load, timing):
        self._last, self._still, self._cards, self._hand = None, 0, {}, None
        self._reaches, self._rolls, self._toppled, self._lying = [], [], set(), set()
        self._passing, self._dealt = [], {}
        return mock.Mock(**{"ask.side_effect": CameraError("It keeps no video.")})

    def feed(self, game, camera=None, at=0):
        table, seen = game.table, None
        now = repr((table.figures, table.marble, table.hand, table.tokens))
        if table.hand:
            if table.hand is not self._hand:
                self._reaches.append((90 * game.stage.seat, []))
            self._reaches[-1][1].append((at, *table.hand.tip))
        if table.marble and now != self._last and not self._is_lying_still(table.marble):
            self._passing += [] if self._rolls else [_passing(table, at - 0.1)]
            self._rolls.append((at, *table.marble))
        lying = {colour for colour, piece in table.figures.items() if piece.lying is not None}
        self._passing += [_passing(table, at)] if lying - self._lying else []
        self._toppled, self._lying = self._toppled | (lying - self._lying), lying
        self._hand, self._marble = table.hand, table.marble
        self._last, self._still = now, self._still + 1 if now == self._last and not table.hand else 0
        if self._still == 6:
            seen = self._observe(table)
        status = EyeStatus("still" if self._still >= 6 else "moving")
        self._take(Report(self._briefing.watch.serial, status, b"picture", seen, self._played(game)))
        while callback := self._next_callback(patience=0):
            callback()

    def _is_lying_still(self, marble):
        return marble == getattr(self, "_marble", None)

    def _played(self, game):
        played = []
        for place, pile in game.piles._piles.items():
            if game.table.hand and math.dist(game.table.hand.tip, game.piles.centre(place)) < 150:
                continue
            before, top = self._cards.get(place, (0, None)), pile.cards[-1].face if pile.cards else None
            self._cards[place] = len(pile.cards), top
            if top and (len(pile.cards) > before[0] or (len(pile.cards) == before[0] and top != before[1])):
                card = next(card for card in game.cards if card.face == top)
                key = f"{card.kind}:{find_game(game.name).face(card.kind, card.card).name}"
                played.append(Played(place, key, True, b"", b"", side=self._reaches[-1][0] if self._reaches else None))
        return played

    def _observe(self, table):
        figures = {
            colour: _sighting(table.board, table.figures.get(colour)) for colour in ("red", "blue", "yellow", "purple")
        }
        self._dealt = self._dealt or copy.deepcopy(table.tokens)
        glimpses = {slab: _glimpse(table, slab, self._dealt[slab]) for slab in table.tokens}
        seen = Observation(
            figures=figures,
            slabs={slab: glimpse.there for slab, glimpse in glimpses.items()},
            glimpses=glimpses,
            marble=bool(self._rolls),
            toppled=frozenset(colour for colour in self._toppled if figures[colour].pose == "standing"),
            reaches=tuple(Reach(side, tuple(path)) for side, path in self._reaches),
            rolls=tuple(self._rolls),
            passing=tuple(self._passing),
        )
        self._passing = []
        self._reaches, self._rolls, self._toppled = [], [], set()
        return seen


def _sighting(board, piece):
    if piece is None:
        return Sighting("absent")
    away, name = min((math.dist(space.at, piece.at), name) for name, space in board.spaces.items())
    upright = piece.lying is None
    space = name if upright and away < 0.75 * board.step else None
    return Sighting("standing" if upright else "fallen", True, space, piece.at, piece.at)


def _glimpse(table, slab, dealt):
    gone = [index for index, kind in enumerate(table.tokens[slab]) if dealt[index] and not kind]
    places = tuple((dealt[i], *np.subtract(table.socket(slab, i), table.board.slabs[slab]).tolist()) for i in gone)
    return Glimpse(tuple(sorted(filter(None, table.tokens[slab]))), (), places)


def _passing(table, at):
    """Even this camera cannot see through an arm."""

    def hidden(piece):
        arm = np.linspace(table.hand.tip, table.hand.shoulder, 40) if table.hand else []
        return any(math.dist(point, piece.at) < 50 for point in arm)

    return Passing(at, {c: _sighting(table.board, piece) for c, piece in table.figures.items() if not hidden(piece)})


def ideally(run, game, seed):
    """`run` is `rehearsal.rehearse` or `rehearsal.watch_it_play`."""
    return run(game, seed, camera=lambda table, clock: table, eye=IdealEye)
