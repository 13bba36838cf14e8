"""The short form of the unplugging trials. Their timing is left to the full run."""

from tests.hardware.controller.trials import run_trials


def test_he_ends_at_the_games_facing_after_each_unplugging(tmp_path):
    assert [trial.error <= 2 for trial in run_trials(tmp_path, range(3))] == [True] * 3
