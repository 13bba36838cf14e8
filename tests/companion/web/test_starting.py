"""What the start leaves until it is needed."""

import inspect
import subprocess
import sys

from flask import url_for

from companion.games.models import Record
from companion.web.shell import make_shell


def test_the_server_loads_no_reader_and_no_detector_of_encodings(tmp_path):
    script = f"""
import sys, pathlib, companion.commands.run as run
run.Site(pathlib.Path({str(tmp_path)!r})).close()
print(*sys.modules)"""
    (tmp_path / "settings.json").write_text('{"camera": "/home/Zoë"}', "utf-8-sig")
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "companion.storage.settings" in loaded
    assert not loaded & {
        "chardet",
        "requests",
        "av",
        *(f"vision.{part}.reader" for part in ("island", "campfire", "cards")),
    }


def test_a_route_can_still_be_built_from_its_name():
    app = make_shell()
    with app.test_request_context():
        assert url_for("static", filename="game/main.js", v=2) == "/static/game/main.js?v=2"


def test_a_model_that_is_not_built_yet_still_shows_its_fields():
    class Piece(Record):
        colour: str

    class Figure(Piece):
        fallen: bool = False

    assert Piece(colour="red").colour == "red"
    assert not Figure.__pydantic_complete__
    assert list(inspect.signature(Figure).parameters) == ["colour", "fallen"]
