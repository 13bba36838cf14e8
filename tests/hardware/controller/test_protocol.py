"""Seeded fuzzing of the host's side of the serial protocol."""

import os
from contextlib import closing

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from hardware.controller import ControllerError
from hardware.controller.connection import BoardState, Connection
from hardware.controller.protocol import Line, decode, encode

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
word = st.text(st.characters(min_codepoint=33, max_codepoint=126, exclude_characters="$"), min_size=1, max_size=8)
lines = st.builds(Line, st.integers(0, 9999), st.lists(word, min_size=1, max_size=6).map(tuple))


@seeded
@given(lines, st.binary(max_size=60), st.sampled_from([b"", b"\n", b"\r\n"]))
def test_a_line_is_read_whatever_noise_comes_before_it(line, noise, end):
    assert decode(noise + encode(line.sequence, *line.words)[:-1] + end) == line


@seeded
@given(lines, st.integers(0, 200), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_line_is_never_read_as_another(line, at, cut, put):
    sound = encode(line.sequence, *line.words)
    at %= len(sound)
    assert decode(sound[:at] + put + sound[at + cut :]) in (None, line)


number = st.sampled_from(["0", "499", "1500", "2500", "9999", "-1", "1e3", "x"])
answers = st.tuples(st.just("OK"), st.sampled_from(["new", "moving", "resting"]) | word, number, number, word)


@settings(seeded, suppress_health_check=[HealthCheck.function_scoped_fixture])  # one wire serves every example
@given(answers | st.lists(word, min_size=1, max_size=6), st.binary(max_size=300))
@example(("OK", "resting", "9999", "1500", "free"), b"")
def test_any_answer_gives_a_state_that_a_servo_can_have_or_a_named_fault(wire, words, noise):
    near, port = wire
    with closing(Connection(port)) as connection:
        os.write(near, noise + encode(1, *words))
        try:
            state = connection.command("PING")
        except ControllerError as error:
            state = str(error)
    os.read(near, 9999)
    if isinstance(state, BoardState):
        assert state.motion == "new" or 500 <= state.position <= 2500
    else:
        assert state.startswith("The controller refused PING")
