"""Turns what changed in the model into a verdict: has anything fallen, and how sure is that?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.campfire import leaning, reasons, rules
from vision.campfire.boxes import LOG, LONG, TALL, Z, slid
from vision.campfire.calibration import FireCalibration
from vision.campfire.certainty import down_lead, solid_score, surely_down
from vision.campfire.contact import contact_score
from vision.campfire.depth import rarity
from vision.campfire.intruders import Surroundings
from vision.campfire.memory import Memory, excusing
from vision.campfire.model import Piece, rows_of
from vision.campfire.model_update import Revision
from vision.campfire.observation import FireObservation
from vision.campfire.relaying import laid_afresh
from vision.campfire.rules import Where
from vision.campfire.starting_logs import STARTING_LOGS
from vision.campfire.thresholds import FIRE
from vision.images import Image, Point
from vision.registration import project


class Verdict:
    """Judges one update of the model. `observation` gives the answer, and `memory` what to keep for the next."""

    def __init__(
        self,
        site: FireCalibration,
        start: Sequence[Piece],
        before: Memory,
        revision: Revision,
        around: Surroundings,
        litter: list[Image],
    ) -> None:
        """`litter` holds the points where pieces fell too far off to be modelled, and still lie."""
        self._site, self._start, self._before, self._revision, self._moved = site, start, before, revision, around.moved
        self._pieces, self._added, self._litter = revision.pieces, revision.added, litter
        self._where = rules.place(site, self._pieces, before.where, start)
        self._laid = self._lay_again()
        self._fallen = {name: sure for name, sure in before.fallen.items() if name in self._where}
        self._left = [piece for piece in revision.gone if before.where[piece.name] == "fire"]
        self._where.update(dict.fromkeys(self._stacked(), "fire"))
        self._leaning = self._leans()
        self._where.update(dict.fromkeys(self._leaning, "card"))
        self._tidied = len(self._fallen) + len(litter) < len(before.fallen) + len(before.litter)
        self._tidied |= any(piece.name in before.upset for piece in revision.gone)
        self._bared = bool(self._left) and revision.views.bared(self._left) > FIRE.bared
        self._lost = self._has_lost()
        self._grew = not (self._lost or self._laid or before.first) and self._has_grown()
        if self._tidied or self._grew:
            self._drop_suspicions()
        self._accuse(around)

    def observation(self) -> FireObservation:
        fire = [piece for piece in self._pieces if self._where[piece.name] == "fire"]
        down = sorted((p for p in self._pieces if p.name in self._fallen), key=lambda p: -p.score)
        bare = (self._laid or len(fire) < STARTING_LOGS) and all(piece.kind == LOG for piece in fire)
        added = [piece for piece in self._new("fire") if self._grew and piece.score > solid_score(piece) / 2]
        seen = FireObservation(
            height_mm=rules.supported_height(fire, self._site.side),
            sure=True,
            grew=self._grew and not self._tidied,
            added=tuple(self._site.kinds[piece.kind] for piece in added),
            cleared=self._tidied,
        )
        if sure := [piece for piece in down if self._fallen[piece.name]]:
            return replace(seen, state="fallen", at=self._point(sure[0]), dropped=not self._lost)
        if self._litter:
            x, y = project(self._moved, self._litter[0])
            return replace(seen, state="fallen", at=(float(x), float(y)))
        if down:
            return replace(seen, state="fallen", sure=False, at=self._point(down[0]), why=self._why_unsure(down[0]))
        if self._lost and not (self._tidied or bare) and self._bared:
            at = self._point(self._left[0])  # it rolled out of sight, or was picked up
            return replace(seen, state="fallen", sure=False, at=at, vanished=True, why=reasons.VANISHED)
        if doubts := [piece for piece in self._new("fire") if self._in_doubt(piece)]:
            return replace(seen, sure=False, at=self._point(doubts[0]), why=reasons.BEHIND)
        if not (self._tidied or self._laid or self._before.first):
            size, middle = self._revision.views.unexplained(self._pieces)
            alone = not (self._new("fire") or self._revision.views.change.relit or self._left)
            if size > (FIRE.unexplained_alone if alone else FIRE.unexplained):
                x, y = project(self._moved @ np.linalg.inv(self._site.to_view), middle)
                return replace(seen, sure=False, at=(float(x), float(y)), why=reasons.UNEXPLAINED)
        return seen

    def memory(self) -> Memory:
        fallen, litter = self._fallen, self._litter
        upset = self._before.upset | {piece.name for piece in self._new("fire")} if fallen or litter else frozenset()
        return Memory(self._revision.view, self._moved, self._pieces, self._where, fallen, litter, upset)

    def _why_unsure(self, piece: Piece) -> str:
        if piece.row[Z] > 0 or piece.name in self._leaning:
            return reasons.LEANING
        if self._where[piece.name] == "table":
            return reasons.STRAY
        if piece.score <= solid_score(piece):
            return reasons.FAINT
        return reasons.BEHIND if piece.grounded <= down_lead(piece) else reasons.AT_THE_EDGE

    def _new(self, where: Where) -> list[Piece]:
        return [piece for piece in self._added if self._where[piece.name] == where]

    def _point(self, piece: Piece) -> Point:
        return self._site.point(piece.row, self._revision.view.camera, self._moved)

    def _lay_again(self) -> bool:
        """Whether the starting logs have been laid afresh. If so, they replace the pieces on the card."""
        near = [p for p in self._pieces if self._where[p.name] != "table" and rules.onto_card(self._site, p) > 0]
        logs = laid_afresh(self._site, self._start, self._before, self._revision, near)
        if logs is None:
            return False
        self._pieces = [piece for piece in self._pieces if piece not in near] + logs
        self._added = [piece for piece in self._added if piece not in near]
        self._where = {p.name: self._where.get(p.name, "fire") for p in self._pieces}
        return True

    def _stacked(self) -> list[object]:
        """New pieces that seem to stand stacked on the card. Fallen pieces scatter, so these are on the fire."""
        new = self._new("card")
        feet = [piece for piece in new if piece.row[Z] == 0]
        carried = any(piece.row[Z] > 0 and piece.score > solid_score(piece) for piece in new)
        doubtful = len(feet) == 1 and feet[0].grounded < FIRE.plainly_down
        return [piece.name for piece in new] if carried and doubtful and not self._left else []

    def _leans(self) -> dict[object, bool]:
        """The new logs that seem to lean on the fire from the card, and whether surely."""
        site, revision, found = self._site, self._revision, {}
        solid = [piece for piece in self._new("fire") if piece.score > solid_score(piece) and not self._left]
        for log in self._new("fire") + self._new("card"):
            low = log.row[LONG] > log.row[TALL] and log.row[Z] < 3.5 * site.side
            carries = any(other.row[Z] > log.row[Z] and other.sprite.overlaps(log.sprite) for other in solid)
            if low and not carries and not surely_down(site, log) and not self._before.first:
                fire = rows_of([p for p in self._pieces if self._where[p.name] == "fire" and p is not log])
                if len(fire) and rarity(log.row[None], fire, site.side)[0] > FIRE.held:
                    camera, evidence = revision.view.camera, revision.evidence_for(log)
                    lead = leaning.lead(log.row, site, camera, evidence, fire)
                    lead += contact_score(slid(log.row[None], 0, camera)[0], camera, evidence) / 2
                    if lead > 0:
                        plain = lead > FIRE.leaning and log.score < FIRE.level_log
                        found[log.name] = plain and all(other is log for other in solid)
        return found

    def _has_lost(self) -> bool:
        """Whether pieces really left the fire, and are not merely hidden by a new one or lost in shade."""
        revision, left = self._revision, self._left
        if self._before.first or not left or (loss := revision.loss(left)) < FIRE.loss:
            return False
        highest = max(piece.row[Z] + piece.row[TALL] for piece in left)
        added = [piece for piece in self._new("fire") if piece.score > solid_score(piece) / 2]
        built = any(piece.row[Z] + piece.row[TALL] > highest - self._site.side / 2 for piece in added)
        strays = {p.kind for p in self._new("table") + self._new("card") if p.score > solid_score(p)}
        strayed = any(piece.kind in strays for piece in left)
        if self._bared:
            return strayed or not built or len(left) > len(self._new("fire"))
        # In new light one log is easily lost among the others. A cube has its colour to be found by.
        plain = not revision.views.change.relit or any(piece.kind in strays - {LOG} for piece in left)
        return strayed and not built and plain and loss > 2 * FIRE.loss

    def _has_grown(self) -> bool:
        """Whether a piece was added. One that is mostly hidden may show only in the fire's outline."""
        elsewhere = any(piece.score > solid_score(piece) for piece in self._added)
        # From a new angle, or in new light, a faint piece is more likely one that was missed before.
        upset = self._moved is not self._before.moved or self._revision.views.change.relit
        found = any(piece.score > solid_score(piece) or not upset for piece in self._new("fire"))
        return found or (not elsewhere and self._revision.views.spread() > FIRE.spread)

    def _drop_suspicions(self) -> None:
        """Keeps only the plainest falls. The players have cleared up or built on, and would have seen a real one."""
        kept: dict[object, bool] = {
            piece.name: True
            for piece in self._pieces
            if self._fallen.get(piece.name)
            and piece.row[Z] == 0
            and piece.grounded > FIRE.plainly_down
            and not (piece.kind == LOG and rules.in_hearth(self._site, piece, self._start))
            and self._revision.presence(piece) > (FIRE.log_still_there if piece.kind == LOG else FIRE.still_there)
        }
        known = {name: where for name, where in self._before.where.items() if name in self._where}
        known.update(dict.fromkeys(self._leaning, "card"))
        if not self._laid:
            excused = excusing(known, self._fallen.keys() - kept.keys())
            self._where = rules.place(self._site, self._pieces, excused, self._start)
        self._fallen, self._litter = kept, []

    def _accuse(self, around: Surroundings) -> None:
        """Marks as fallen the new pieces on the card, and those on the table that came from the fire."""
        site = self._site
        # Clearing uncovers pieces, and the first frame may hold a whole fire: neither says where a piece came from.
        unexplained = self._tidied or (self._before.first and len(self._added) > STARTING_LOGS)
        shadowless = not (unexplained or self._new("fire") or self._revision.views.change.relit)
        built = [piece for piece in self._new("fire") if piece.score > solid_score(piece) and not self._lost]
        for piece in self._new("card"):
            touching = piece.kind == LOG and any(piece.sprite.overlaps(other.sprite) for other in built)
            carried = touching and piece.grounded < FIRE.log_under_a_build and piece.name not in self._leaning
            shadow = built and piece.kind == LOG and piece.score < FIRE.log_beside_a_build
            sure = (surely_down(site, piece, shadowless) and not shadow) or self._leaning.get(piece.name, False)
            if carried or (unexplained and not (sure and piece.grounded > FIRE.plainly_down)):
                self._where[piece.name] = "excused"
            elif sure or piece.score > solid_score(piece) or not self._new("fire"):
                self._fallen[piece.name] = sure or (self._lost and piece.score > solid_score(piece))
            else:  # a scrap of what was put on the fire, or of its shadow
                self._where[piece.name] = "excused"
        kinds = {piece.kind for piece in self._left}
        for piece in self._new("table") if self._lost else ():
            # While the players clear up, it may be a piece that they have put down there.
            if piece.score > solid_score(piece) and (piece.kind in kinds or not self._tidied):
                self._fallen[piece.name] = (piece.kind in kinds or len(self._left) > 1) and not self._tidied
        if not (self._lost or unexplained or self._new("fire")) and self._shrank():
            # The fire has lost a piece that was never found on it.
            self._fallen |= {piece.name: False for piece in self._new("table") if piece.score > solid_score(piece)}
        if self._lost and self._bared and not self._tidied:
            self._litter = self._litter + [point for point in around.litter if not self._modelled(point)]

    def _shrank(self) -> bool:
        """A piece taken from the table behind the fire leaves the same gap in the picture, and so may a bump."""
        behind = [piece for piece in self._revision.gone if piece not in self._left]
        return self._moved is self._before.moved and self._revision.views.spread(behind) < -FIRE.bared

    def _modelled(self, point: Image) -> bool:
        x, y = project(self._site.to_view, point)
        windows = (piece.sprite.window for piece in self._pieces if self._where[piece.name] != "table")
        return any(rows.start <= y < rows.stop and columns.start <= x < columns.stop for rows, columns in windows)

    def _in_doubt(self, piece: Piece) -> bool:
        """Whether a new piece might lie on the card instead. Not if it came with one that is plainly on the fire."""
        built = any(other.grounded < FIRE.aloft and other.score > solid_score(other) for other in self._new("fire"))
        alone = not (built or self._tidied or self._before.first)
        # A log that leans on the far side of the fire fits poorly as a level one in the second layer.
        poor = piece.kind == LOG and piece.row[Z] < 1.5 * self._site.side and piece.score < 2 * FIRE.solid_log
        low = piece.row[Z] > 0 and piece.grounded > (FIRE.aloft if poor else FIRE.built_on)
        return bool(alone and low and piece.score > solid_score(piece) / 2)
