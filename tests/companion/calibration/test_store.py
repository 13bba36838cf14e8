"""Saved calibrations and drafts: what survives, and what damage is called."""

import json

import pytest

from companion.calibration import Calibrations, Damaged
from companion.calibration.draft import Draft, Stale
from companion.games.errors import Malformed
from companion.games.island.board import Board
from companion.practice.island.layout import island
from companion.practice.island.table import PracticeTable
from companion.storage.files import write_atomically

OTHER = Board.model_validate({"spaces": {"a": {"at": (1, 2)}}})


@pytest.fixture
def store(tmp_path):
    return Calibrations(tmp_path)


@pytest.fixture
def draft(store):
    draft = Draft(store, "curse")
    draft.change(lambda _, album: {"board": island(), "photo": album.add(PracticeTable().photograph())})
    draft.save()
    return draft


def test_a_map_alone_is_saved_for_its_own_game(store, draft):
    saved = store.load("curse")
    assert (saved.scene, saved.figures, saved.board.model_dump()) == (None, [], island().model_dump())
    assert saved.photo.read_bytes() == draft.album.read(draft.record.photo)
    assert store.load("race") is None
    with pytest.raises(Malformed, match="no game called"):
        store.load("../curse")


def test_a_draft_survives_a_restart_and_leaves_the_saved_one_alone(store, draft):
    draft.change(lambda *_: {"board": OTHER, "photo": None})
    again = Draft(store, "curse")
    assert list(again.record.board.spaces) == ["a"]
    assert store.load("curse").board.helipad == "helipad"
    again.discard()
    assert again.record.board.helipad == "helipad"
    assert again.album.image(again.record.photo).shape == (720, 1280, 3)


def test_a_stale_or_invalid_change_does_nothing(draft):
    before = draft.record
    with pytest.raises(Stale):
        draft.change(lambda *_: {"board": None}, before.revision - 1)
    with pytest.raises(Malformed, match="outline"):
        draft.change(lambda _, album: {"photo": album.add(PracticeTable(1).photograph()), "outline": "round"})
    assert draft.record == before
    assert [path.name for path in draft.album.folder.glob("*.jpg")] == [before.photo.name]


@pytest.mark.parametrize("failing", ["calibration.json", "current.json"])
def test_a_save_that_is_cut_short_leaves_the_old_one(store, draft, monkeypatch, failing):
    def write(path, data):
        if path.name == failing:
            raise OSError(28, "No space left on device")
        path.write_bytes(data)

    draft.change(lambda *_: {"board": OTHER})
    with monkeypatch.context() as patch:
        patch.setattr("companion.calibration.saves.write_atomically", write)
        for _ in range(2):
            with pytest.raises(OSError, match="No space"):
                draft.save()
    before = store.load("curse")
    assert before.board.helipad == "helipad"
    draft.save()
    assert list(store.load("curse").board.spaces) == ["a"]
    assert before.photo.exists()


def test_old_saves_do_not_pile_up(store, draft):
    for _ in range(4):
        draft.save()
    assert sorted(path.name for path in store.folder("curse").glob("save-*")) == ["save-4", "save-5"]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda saved: saved.photo.unlink(), "Cannot read .*jpg"),
        (lambda saved: saved.photo.write_bytes(saved.photo.read_bytes()[:999]), "has changed"),
        (lambda saved: (saved.folder / "calibration.json").write_text('{"version": 1, "pho'), "not JSON"),
        (
            lambda saved: saved.folder.with_name("current.json").write_text(json.dumps({"version": 2, "save": 1})),
            "format 2",
        ),
    ],
)
def test_damage_is_named_and_mended_by_saving_again(store, draft, harm, cause):
    harm(store.load("curse"))
    with pytest.raises(Damaged, match=cause):
        store.load("curse")
    Draft(store, "curse").save()
    assert store.load("curse").board.helipad == "helipad"


def test_a_damaged_draft_falls_back_on_the_saved_one(store, draft):
    (draft.album.folder / "draft.json").write_bytes(b"\0\0")
    again = Draft(store, "curse")
    assert "unsaved changes were lost" in again.notice
    assert again.record.board.helipad == "helipad"


@pytest.mark.parametrize(
    ("name", "outcome", "helipad"),
    [
        ("current.json", "It was mended", None),
        ("save-2/lens.json", "It was mended", None),
        ("save-2/calibration.json", "The save before it is in use", "helipad"),
        ("save-2/*.jpg", "The save before it is in use", "helipad"),
    ],
)
def test_mending_keeps_the_damaged_file_and_uses_what_is_whole(store, draft, name, outcome, helipad):
    lens = {"size": (1280, 720), "focal": 900, "centre": (640, 360), "bend": (0, 0), "error": 0.2}
    draft.change(lambda *_: {"board": OTHER, "lens": lens})
    draft.save()
    assert store.mend("curse") is None
    [path] = store.folder("curse").glob(name)
    path.write_bytes(b"scrambled")
    said = store.mend("curse")
    assert path.name in said
    assert outcome in said
    assert store.load("curse").board.helipad == helipad
    assert store.mend("curse") is None
    for _ in range(3):
        draft.save()
    assert b"scrambled" in [each.read_bytes() for each in store.folder("curse").rglob("*") if each.is_file()]


def test_with_no_whole_save_the_game_is_set_up_afresh(store, draft):
    store.load("curse").photo.unlink()
    assert "Set that game up again" in store.mend("curse")
    assert store.load("curse") is None


def test_lessons_from_play_outlive_a_new_map_but_not_a_new_photo(store, draft):
    def learn():
        write_atomically(store.load("curse").folder / "learned/red.npz", b"lesson")

    learn()
    draft.change(lambda *_: {"board": OTHER})
    draft.save()
    assert [path.read_bytes() for path in store.load("curse").learned] == [b"lesson"]
    draft.forget_lessons()
    assert store.load("curse").learned == []
    learn()
    draft.change(lambda _, album: {"photo": album.add(PracticeTable(1).photograph())})
    draft.save()
    assert store.load("curse").learned == []
