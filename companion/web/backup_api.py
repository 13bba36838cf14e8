"""Downloading a backup, restoring one, and wiping the footage."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from flask import Blueprint, Response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType

from companion.app import backup
from companion.app.notices import LONG_NOTICE
from companion.app.station import Station
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.match.match import Stale
from companion.web.shell import body

_uploading = threading.Lock()


def backup_routes(
    station: Station, restore: Callable[[Path], Path | tuple[Path | None, list[str]] | None]
) -> Blueprint:
    """`restore` gives the folder that holds what was replaced, and may give the parts that it left out too."""
    api = Blueprint("backup", __name__, url_prefix="/api")
    data = station.data

    @api.get("/storage")
    def storage() -> Json:
        """Bytes free on the disk, and taken by footage and replays."""
        taken = 0
        for path in backup.pictures(data):
            with suppress(FileNotFoundError):  # the camera drops old stills meanwhile
                taken += path.stat().st_size
        return {"free": shutil.disk_usage(data).free, "footage": taken}

    @api.get("/backup/warnings")
    def warnings() -> Json:
        """The damaged parts that a backup made now could not give back."""
        return {"warnings": backup.damage_warnings(data)}

    @api.get("/backup.zip")
    def download() -> Response:
        """Matches, calibrations, decks, settings and replays. `replays=no` leaves those out."""
        packed = tempfile.TemporaryFile(dir=backup.scratch_place(data))  # noqa: SIM115 (the server closes it)
        try:
            warnings = backup.write_backup(data, packed, replays=request.args.get("replays") != "no")
        except BaseException:
            packed.close()
            raise
        packed.seek(0)
        station.notice_board.post("backup warnings", " ".join(warnings), LONG_NOTICE)
        return send_file(packed, "application/zip", True, f"emberwatch-{date.today()}.zip")

    @api.post("/restore")
    def upload() -> Json:
        """Replaces everything by a backup. A large one comes in pieces, each with its `offset` and the whole `size`."""
        if request.mimetype not in ("application/octet-stream", "application/zip"):
            raise UnsupportedMediaType("Send the backup with the content type application/octet-stream.")
        piece, file = request.get_data(), data / backup.UPLOAD_FILE
        offset, size = request.args.get("offset", 0, int), request.args.get("size", len(piece), int)
        if size > backup.MOST_BYTES:
            raise RequestEntityTooLarge(f"A backup may have {backup.MOST_BYTES // 2**30} GB at most.")
        if not 0 <= offset <= size - len(piece):
            raise Malformed(f"A piece of {len(piece)} bytes at {offset} does not lie within {size} bytes.")
        if not _uploading.acquire(blocking=False):
            raise Stale("Another backup is being restored.")
        awaited = False
        try:
            if offset and offset != (file.stat().st_size if file.exists() else 0):
                raise Stale("A piece of the backup is missing. Send it again from the start.")
            with file.open("ab" if offset else "wb") as received:
                received.write(piece)
            if awaited := offset + len(piece) < size:
                return {"restored": False}
            done = restore(file)
            kept, left_out = done if isinstance(done, tuple) else (done, [])
            return {"restored": True, "kept": str(kept), "left_out": left_out}
        finally:
            if not awaited:
                file.unlink(missing_ok=True)
            _uploading.release()

    @api.post("/footage/wipe")
    def wipe() -> Json:
        """Deletes every still and replay."""
        body(Record)
        station.camera.footage.wipe()
        for path in backup.pictures(data):
            path.unlink(missing_ok=True)
        station.changes.tell()
        return storage()

    return api
