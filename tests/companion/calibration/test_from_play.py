"""What play adds to a saved calibration, and an island that two games share."""

import pytest

from companion.calibration import Calibrations, sharing
from companion.calibration.draft import draft_of
from companion.calibration.from_play import add_link, add_space, save_places
from companion.calibration.path import steps_of
from companion.games.errors import Malformed
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable

SIZE = (1280, 720)
PHOTO = PracticeTable().photograph()


def box(left):
    return [(left, 0), (left + 100, 0), (left + 100, 100), (left, 100)]


@pytest.fixture
def store(tmp_path):
    store = Calibrations(tmp_path)

    def taught(_, album):
        photo = album.add(PHOTO)
        shots = [
            {"photo": photo, "shows": shows, "taps": [{"name": "red", "at": (5, 5)}]}
            for shows in ("standing", "treasures")
        ]
        return {
            "photo": photo,
            "from_camera": True,
            "outline": layout.OUTLINE,
            "board": layout.island(),
            "shots": shots,
        }

    draft = draft_of(store, "curse")
    draft.change(taught)
    store.save("curse", draft.record, draft.album)
    return store


def test_piles_are_added_without_moving_the_scene_or_saving_the_draft(store):
    scene, draft = store.load("curse").scene, draft_of(store, "curse")
    draft.change(lambda *_: {"board": None})
    save_places(store, "curse", (640, 360), {"discard": box(0)})
    places = save_places(store, "curse", SIZE, {"tracker": box(300)})
    assert (places.outlines["discard"][2], list(places.outlines)) == ((200, 200), ["discard", "tracker"])
    assert (store.load("curse").scene, store.load("curse").board.helipad) == (scene, "helipad")
    assert (draft.record.board, draft.record.places) == (None, store.load("curse").record.places)
    with pytest.raises(Malformed, match="overlap"):
        save_places(store, "curse", SIZE, {"souvenirs": box(310)})
    assert list(save_places(store, "tinderblox", SIZE, {"discard": box(0)}).outlines) == ["discard"]


def test_a_space_and_a_link_from_play_reach_the_camera_and_the_draft(store):
    board = add_space(store, "curse", (600, 500), ["shore0", "shore1"])
    assert board.neighbours["s1"] == ("shore0", "shore1")
    assert "shore1" not in board.neighbours["shore0"]
    assert "peak3" in add_link(store, "curse", "s1", "peak3").neighbours["s1"]
    saved = store.load("curse")
    assert '"s1"' in (saved.scene / "setup.json").read_text()
    assert not draft_of(store, "curse").record.differs_from(saved.record)
    with pytest.raises(Malformed, match="map has changed"):
        add_link(store, "curse", "s1", "gone")
    with pytest.raises(Malformed, match="no saved map"):
        add_link(store, "classic", "a", "b")


def test_a_shared_island_keeps_both_games_in_step_until_they_part(store):
    with pytest.raises(Malformed, match="No other game"):
        sharing.share(store, "classic")
    sharing.share(store, "race")
    race = store.load("race")
    assert (race.figures, race.record.setup().tokens) == (["red"], {})
    assert all(step.done for step in steps_of(race.record, "race"))

    add_space(store, "race", (600, 500), ["shore0"])
    curse = store.load("curse")
    assert ("s1" in curse.board.spaces, list(curse.record.setup().tokens)) == (True, ["red"])

    sharing.stop_sharing(store, "curse")
    add_space(store, "race", (700, 500), ["shore0"])
    assert ("s2" in store.load("race").board.spaces, "s2" in store.load("curse").board.spaces) == (True, False)
