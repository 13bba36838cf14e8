"""The table's page reads from across a table: sizes are measured on a tablet, a TV and a phone."""

import pytest
from playwright.sync_api import expect

from tests.support import staged
from tests.support.finger import Finger
from tests.support.staged import QUESTION, SIZES

# Every word that shows, with its size. The map's labels scale with the map.
WORDS = """() => {
    const [found, walk] = [[], document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)];
    while (walk.nextNode()) {
        const { parentElement: parent, textContent: text } = walk.currentNode;
        if (text.trim() && parent.checkVisibility({ visibilityProperty: true }) && !parent.closest("svg"))
            found.push([text, parseFloat(getComputedStyle(parent).fontSize), !!parent.closest("h1, h2, strong")]);
    }
    return found;
}"""
# What is off the screen, or cut off by the card that it is in.
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const [own, card] = [each, each.closest(".player, .gauge") ?? each].map((one) => one.getBoundingClientRect());
    const [right, bottom] = [Math.min(innerWidth, card.right), Math.min(innerHeight, card.bottom)];
    return own.width && (own.left < 0 || own.top < card.top - 1 || own.right > right + 1 || own.bottom > bottom + 1);
}).map((each) => each.outerHTML.slice(0, 90))"""
SCORES = ".player h2, .player strong, .player .icon, .gauge .icon, #banner h1"
PLACES = """() => [...document.querySelectorAll("#board, #controls button, .top button")]
    .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


def too_small(page):
    return [(text, size) for text, size, large in page.evaluate(WORDS) if size < (40 if large else 20)]


def share_of_screen(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    return box["width"] * box["height"] / (screen["width"] * screen["height"])


@pytest.fixture
def tablet(page, table):
    page.set_viewport_size(SIZES["tablet"])
    staged.open_page(page, table)
    return page


def test_a_crowded_game_is_large_and_whole_and_a_question_moves_nothing(tablet, table):
    for players, mapped, watched in ((5, True, True), (2, True, True), (5, False, False), (2, True, False)):
        staged.crowded_curse(table, players, mapped)
        for size in ("tablet", "phone"):
            case = f"{players} players, {mapped=}, {watched=}, {size}"
            tablet.set_viewport_size(SIZES[size])
            staged.show(tablet, table, watched)
            places = tablet.evaluate(PLACES)
            staged.show(tablet, table, watched, question=QUESTION)
            assert tablet.evaluate(PLACES) == places, case
            assert tablet.locator(".asked").count() == 1, case
            next_taps = "#question button, .ends button, .known > :first-child, #prompts > :first-child button"
            assert tablet.evaluate(CUT_OFF, f"{SCORES}, {next_taps}") == [], case
            if size == "tablet":
                assert too_small(tablet) == [], case
                assert share_of_screen(tablet, "#board") > (0.35 if watched else 0.22 * mapped), case
        assert tablet.locator(".player h2").all_inner_texts()[:2] == ["G…Alexander", "G…Augustus"]
    tablet.set_viewport_size(SIZES["tablet"])
    assert tablet.locator(".player").first.get_by_role("img", name="snapshot").count() == 6


def test_the_other_games_are_as_large(tablet, table):
    for game, seats in (
        (
            "race",
            [
                {"name": name, "figures": [own]}
                for name, own in zip(staged.LONG_NAMES[:4], staged.COLOURS, strict=False)
            ],
        ),
        (
            "classic",
            [
                {"name": name, "figures": [own]}
                for name, own in zip(staged.LONG_NAMES[:4], staged.COLOURS, strict=False)
            ],
        ),
        ("tinderblox", [{"name": name} for name in [*staged.LONG_NAMES, "Cy"]]),
    ):
        table.ask("/api/matches", {"game": game, "setup": {"players": seats}})
        table.act({"type": "begin"})
        staged.show(tablet, table, question=QUESTION)
        expect(tablet.locator("#table")).to_have_attribute("data-game", game)
        assert (too_small(tablet), tablet.evaluate(CUT_OFF, f"{SCORES}, #cards > * > button")) == ([], []), game


def test_the_buttons_fold_away_until_a_touch_or_until_the_camera_cannot_cope(tablet, table):
    cards = tablet.locator("#cards")
    staged.crowded_curse(table, 3, True)
    table.act({"type": "end_turn"})
    revision = table.match["revision"]
    tablet.clock.install()
    staged.show(tablet, table, watched=True)
    expect(cards).to_be_hidden()
    expect(tablet.locator("[data-move]")).to_have_attribute("data-move", "helipad shore0 shore1 shore2 shore3 shore4")
    Finger(tablet).at(".space >> nth=8")
    expect(cards).to_be_visible()
    assert (table.match["revision"], tablet.locator(".sheet").count()) == (revision, 0), "that touch moves nobody"
    tablet.clock.fast_forward(16_000)
    expect(cards).to_be_hidden()
    tablet.evaluate("show({ ...shown, camera: { activity: 'fault', trouble: 'dark', message: 'Switch on a light.' } })")
    expect(cards).to_be_visible()
    expect(tablet.locator(".camera")).to_have_text("Too dark")
    expect(tablet.locator("#notices")).to_contain_text("Switch on a light.")


def test_the_tv_gives_its_whole_screen_to_the_game(page, table):
    page.set_viewport_size(SIZES["tv"])
    staged.open_page(page, table, "/tv")
    staged.crowded_curse(table, 5, True)
    staged.show(page, table)
    assert share_of_screen(page, "#table") > 0.93
    assert share_of_screen(page, "#board") > 0.42
    assert min(size for _, size, _ in page.evaluate(WORDS)) > 30
    assert page.evaluate(CUT_OFF, SCORES) == []
