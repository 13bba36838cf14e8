"""The measurement that `emberwatch doctor` makes. How fast it comes out is for the benchmarks."""

from dataclasses import replace

from companion.doctor.speed import measure_speed


def test_the_sample_is_read_and_a_slow_machine_is_told_so():
    pace = measure_speed()
    assert 0 < pace.resting_ms < pace.playing_ms
    assert f"{pace.reading_ms:.0f} ms" in pace.lines()[1]
    quick = replace(pace, reading_ms=100, playing_ms=100)
    assert quick.keeps_up
    assert not replace(quick, reading_ms=2000).keeps_up
    assert not replace(quick, playing_ms=1200).keeps_up
