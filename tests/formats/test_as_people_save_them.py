"""Maps, decks and tallies after an editor has been at them, and fuzzed with fixed seeds."""

import copy
import json
import re
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.calibration.mapfile import read_map
from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.storage.deck import Deck
from companion.storage.files import parse_json
from vision.errors import VisionError

CURSE = find_game("curse")
SPACES = {"Café": {"at": [1, 2], "marks": ["helipad", "river_end"]}, "b": {"at": [9, 8], "slab": "Île", "cave": 1}}
BOARD = {"spaces": SPACES, "links": [["Café", "b"]], "slabs": {"Île": [5, 5]}}
CARDS = [{"kind": "action", "card": {"move": 4, "cataclysm": True}}, {"kind": "souvenir", "card": {"title": "Café"}}]
FIRE = [{"kind": "fire", "card": {"pieces": ["log", "red"], "switch_hands": True}}]
PLAYERS = [{"name": "Zoë", "treasures": {"red": 3, "gold": 1}, "heart": True}, {"name": "b", "helipad_order": 1}]
OWN_NAMES = {"Café", "Île", "Zoë", "b"}  # their letter case is their owner's business


def read_deck(game, data):
    deck = Deck(find_game(game))
    deck.add_file(data)
    return deck.view()


FILES = {
    "map": (
        {"format": "emberwatch-map", "version": 1, "game": "curse", "board": BOARD},
        lambda data: read_map(data, "curse")[0].model_dump(),
    ),
    "deck": ({"version": 1, "game": "curse", "cards": CARDS}, lambda data: read_deck("curse", data)),
    "fire deck": ({"version": 1, "game": "tinderblox", "cards": FIRE}, lambda data: read_deck("tinderblox", data)),
    "tally": ({"players": PLAYERS, "snapshot_points": 5}, lambda data: CURSE.score(parse_json(data, "The tally"))),
}
each_file = pytest.mark.parametrize(("clean", "read"), FILES.values(), ids=FILES)
seeded = settings(max_examples=150, deadline=None, derandomize=True, database=None)
ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([1e308, -1, 10**400]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


@each_file
@seeded
@given(
    rng=st.randoms(use_true_random=False),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", " \t\n"]),
    indent=st.sampled_from([" ", "\t", "\N{NO-BREAK SPACE}"]),
)
def test_a_file_reads_the_same_however_it_was_typed_and_saved(clean, read, rng, encoding, line_end, indent):
    def retyped(found):
        word = found[1] if found[1] in OWN_NAMES else rng.choice([str.lower, str.upper, str.title])(found[1])
        word = unicodedata.normalize("NFC" if encoding == "cp1252" else rng.choice(["NFC", "NFD"]), word)
        return f'"{" " * rng.randint(0, 1)}{word}{" " * rng.randint(0, 2)}"'

    text = re.sub(r'"([^"]*)"', retyped, json.dumps(clean, indent=indent, ensure_ascii=False))
    assert read(f"\n{text}\n\n".replace("\n", line_end).encode(encoding)) == read(json.dumps(clean).encode())


@each_file
@seeded
@given(data=st.data())
def test_any_value_in_any_place_is_read_or_refused_in_words(clean, read, data):
    parent = document = copy.deepcopy(clean)
    while True:
        key = data.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (isinstance(parent[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        parent = parent[key]
    parent[key] = data.draw(ANY_JSON)
    with suppress(Malformed, VisionError):
        json.dumps(read(json.dumps(document).encode()), allow_nan=False, ensure_ascii=False).encode()


@each_file
@seeded
@given(at=st.floats(0, 1), cut=st.integers(0, 400), put=st.binary(max_size=6))
def test_any_damage_to_the_bytes_is_read_or_refused_in_words(clean, read, at, cut, put):
    whole = json.dumps(clean).encode()
    start = int(at * len(whole))
    with suppress(Malformed, VisionError):
        json.dumps(read(whole[:start] + put + whole[start + cut :]), allow_nan=False, ensure_ascii=False).encode()


@pytest.mark.parametrize(
    ("file", "right", "wrong", "named"),
    [
        ("map", '"helipad"', '"helipod"', "board.spaces.Café.marks[0]"),
        ("map", '"cave": 1', '"cave": 1, "Cave ": 2', '"cave" is given twice'),
        ("deck", '"move": 4', '"move": "far"', "cards[0]: The move must be a whole number"),
        ("fire deck", '"red"', '"blue"', "cards[0]: The pieces must be log, red or yellow"),
        ("tally", '"heart"', '"haert"', "what “haert” means"),
        ("tally", '"red": 3', '"red": 3,', "line 6, column 14"),
        ("tally", '"red": 3', '"red": 3 // all three', "line 6, column 14. Take out the comment"),
        ("tally", '"gold": 1', '"gold": 1,', "comma"),
        ("tally", '{\n "players"', '```json\n{\n "players"', "line 1, column 1. Take out the lines with ```"),
        ("tally", '"red": 3', '"NaN": NaN', "NaN is not a number at line 6, column 12"),
        ("tally", '"Zoë"', "\u201cZoë\u201d", "line 4, column 12. Use straight quotation marks"),
    ],
)
def test_a_mistake_is_named_with_its_place(file, right, wrong, named):
    clean, read = FILES[file]
    with pytest.raises(Malformed, match=re.escape(named)):
        read(json.dumps(clean, indent=1, ensure_ascii=False).replace(right, wrong).encode())


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Zoë", "Søren", "Ñoño", "Éloïse", "Günther"], "cp1252"), (["Łukasz", "Małgorzata", "Dvořák"], "cp1250")],
)
def test_names_in_a_windows_code_page_are_read_as_they_were_typed(names, encoding):
    tally = {"players": [{"name": name} for name in names]}
    assert parse_json(json.dumps(tally, ensure_ascii=False).encode(encoding), "The tally") == tally


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Ольга", "美咲"])
def test_utf8_with_one_bad_byte_is_refused_and_not_garbled(name):
    with pytest.raises(Malformed, match="save as UTF-8"):
        parse_json(f'[{{"name": "{name}"}}, {{"name": "Ren?"}}]'.encode().replace(b"?", b"\xe9"), "The tally")
