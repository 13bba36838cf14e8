"""The referee's routes, on a calibrated table: a proposal for the map, and dealing a deck."""

from contextlib import closing

import pytest

from companion.app.station import Station
from companion.camera import FED
from companion.referee.question import MapProposal
from tests.companion.game_night.test_mending import Night


@pytest.fixture
def night(tmp_path):
    with closing(Station(tmp_path / "data", camera=FED)) as station:
        yield Night(station, tmp_path / "data")


def test_one_tap_adds_a_proposed_link_to_the_game_and_the_saved_map_and_dealing_can_be_switched(night):
    night.station.session.play.map_gaps.proposal = MapProposal(1, "Add it?", (0, 0), ("peak2", "shore2"), False)
    match = night.client.post("/api/map-proposal", json={"number": 1, "accept": True}).json["match"]
    assert (["peak2", "shore2"] in match["board"]["links"], match["map_fits"], match["map_proposal"]) == (
        True,
        True,
        None,
    )
    assert night.client.post("/api/map-proposal", json={"number": 1, "accept": True}).status_code == 409
    for on in (True, False):
        assert night.client.post("/api/decks/curse/dealing", json={"on": on}).json["dealing"] is on
