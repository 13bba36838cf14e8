"""A walk through every page of a game night. Each yield names the screen that is showing."""

from playwright.sync_api import expect

from companion.catalog import CATALOG, find_game
from tests.support import evening
from tests.support.finger import Finger

SIZES = {
    "sideways": {"width": 1024, "height": 700},  # what Safari leaves of the smallest iPads
    "upright": {"width": 768, "height": 954},
    "phone": {"width": 375, "height": 664},
}
NAMES = ["Zoë", "Grandpa Maximilian-Alexander", "Bo", "Ann"]


def _open(page, app, path, ready):
    page.goto(app.url + path)
    expect(page.locator(ready).first).to_be_visible()


def _game(page, app, game):
    finger = Finger(page)
    _open(page, app, "/new", "text=Who plays?")
    finger.tap(game.title)
    expect(page.get_by_role("button", name=game.title, pressed=True)).to_be_visible()
    for name in NAMES:
        finger.tap(name, "[aria-label='Returning players']")
    finger.on(page.get_by_text("House rules"))
    yield "new"
    finger.tap("Start")
    finger.tap("Ready")
    expect(page.locator("#banner h1")).to_contain_text(NAMES[0])
    yield "table"
    finger.tap("Fix")
    yield "fix"
    finger.tap("Close")


def tour(page, app):
    finger = Finger(page)
    _open(page, app, "/", "text=Game night")
    yield "home"
    evening.tinderblox(app, NAMES)
    expect(page.locator(".chart")).to_be_visible()
    yield "tinderblox-end"
    evening.start_curse(app, NAMES)
    evening.random_turns(app, seed=1, turns=13)
    expect(page.locator("#banner h1")).to_have_text(NAMES[0])
    yield "mid-game"
    page.goto(f"{app.url}/tv")
    expect(page.locator("#banner h1")).to_be_visible()
    yield "tv"
    page.goto(app.url)
    finger.tap("Menu")
    yield "menu"
    finger.tap("End this game now")
    finger.tap("End it")
    expect(page.get_by_role("heading", name="Count up")).to_be_visible()
    yield "count-up"
    if not app.match["view"]["count_up"]["ready"]:  # a tie
        finger.on(page.locator("#last-word button").first)
    finger.tap("Who won?")
    finger.tap("Skip to the winner")
    expect(page.locator(".chart")).to_be_visible()
    yield "end"
    finished = app.match["id"]
    for game in map(find_game, CATALOG):
        for screen in _game(page, app, game):
            yield f"{game.name}-{screen}"
    app.ask(f"/api/history/{finished}/rematch", {})
    expect(page.locator(".checklist")).to_be_visible()
    yield "checklist"
    for name, path, ready in (
        ("history", "/history", ".honours"),
        ("look-back", f"/history?match={finished}", ".turns"),
        ("cards", "/deck", ".entry"),
        ("just-score", "/score", ".entry"),
        ("devices", "/devices", "main h2"),
        ("calibrate", "/calibrate", "#panel button"),
        ("rig", "/doctor", ".finding"),
        ("vul-kar", "/vulkar", "#status:not(:empty)"),
    ):
        _open(page, app, path, ready)
        yield name
