"""One tap counts once, with touch events as a finger makes them."""

import time

import pytest
from playwright.sync_api import expect

from tests.support import evening
from tests.support.finger import Finger


def tap_twice(page, name, gap, within="body"):
    """The second tap lands a few pixels from the first, as it does in life."""
    expect(page.locator(".shield")).to_have_count(0)
    target = page.locator(within).get_by_role("button", name=name, exact=True)
    box, touch = target.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    began = time.time()
    for due, slip in ((began, 0), (began + gap, 9)):
        time.sleep(max(0, due - time.time()))
        for kind, points in (("touchStart", [{"x": x + slip, "y": y - slip}]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": due})
    expect(page.locator("[aria-busy], .shield")).to_have_count(0)


@pytest.mark.parametrize("gap", [0.08, 0.15, 0.3])
def test_two_quick_taps_do_one_thing(page, table, gap):
    evening.start_curse(table, ["Ann", "Bo", "Cy"])
    evening.take_turn(table)
    page.goto(table.url)
    before = table.match["revision"]
    tap_twice(page, "Move 5", gap, "#cards")
    tap_twice(page, "Red", gap, "[data-topic=pickup]")
    assert table.match["revision"] == before + 2
    assert [player["score"] for player in table.match["view"]["players"]] == [0, 1, 0]

    table.ask("/api/matches", {"game": "tinderblox", "setup": {"players": [{"name": name} for name in "ABC"]}})
    for _ in "ABCA":
        table.act({"type": "draw"})
    expect(page.locator("[data-gauge='Cards left'] b")).to_have_text(str(table.match["view"]["deck"]))
    tap_twice(page, "A dropped something", gap)  # the button then names the next player
    assert [player["out"] for player in table.match["view"]["players"]] == [True, False, False]

    before = table.match["revision"]
    tap_twice(page, "Tap anywhere to go on", gap)  # the second tap would press what was under the moment
    expect(page.locator("#moment")).to_have_count(0)
    assert table.match["revision"] == before

    tap_twice(page, "Menu", gap)  # the second tap would close the sheet, or press what is on it
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_a_tick_box_is_ticked_once_by_its_label(page, table):
    page.goto(f"{table.url}/new?game=tinderblox")
    Finger(page).on(page.get_by_text("With the Storm cards"))
    expect(page.get_by_label("With the Storm cards")).not_to_be_checked()
    page.get_by_text("With the Storm cards").click()
    expect(page.get_by_label("With the Storm cards")).to_be_checked()


def test_two_treasures_on_purpose_are_two_taps(page, table):
    evening.start_curse(table, ["Ann", "Bo", "Cy"])
    evening.take_turn(table)
    page.goto(table.url)
    for _ in range(2):
        Finger(page).tap("Red", "[data-topic=pickup]")
    assert table.match["view"]["players"][0]["treasures"]["red"] == 2


def test_a_button_that_a_slow_answer_puts_under_the_finger_is_guarded_too(page, table):
    page.goto(f"{table.url}/history")
    page.get_by_text("No games yet").wait_for()
    page.evaluate("""() => {
        const one = Object.assign(document.createElement("button"), { textContent: "One" });
        one.onclick = () => { window.answer = () => { one.textContent = "Two"; }; };
        document.body.prepend(one);
    }""")
    Finger(page).tap("One")
    page.evaluate("performance.now = () => 0")  # the answer is in time, however slow this machine
    expect(page.locator(".shield")).to_have_count(0)
    assert (
        page.evaluate("async () => { answer(); await null; return document.querySelectorAll('.shield').length }") == 1
    )
