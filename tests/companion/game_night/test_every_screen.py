"""Every screen of a game night, at a tablet's and a phone's size: axe-core, touch targets, fit, and what is fetched."""

from pathlib import Path

from tests.support.tour import SIZES, tour

AXE = Path(__file__).parents[3] / ".ci" / "js" / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
# A checkbox is as large as its label.
CRAMPED = """() => {
    const small = [...document.querySelectorAll("a, button, input, select, summary")].filter((control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 44;
    });
    const page = document.documentElement;
    const playing = document.body.matches(".at-table") && innerWidth > 600;
    return [
        ...small.map((control) => `under 44 px: ${control.outerHTML.slice(0, 80)}`),
        ...(page.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
        ...(playing && page.scrollHeight > innerHeight ? ["the table does not fit the screen"] : []),
    ];
}"""


def faults(page):
    found = []
    for size, viewport in SIZES.items():
        page.set_viewport_size(viewport)
        found += [f"{size}: {fault}" for fault in page.evaluate(CRAMPED)]
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return found + page.evaluate(SERIOUS)


def test_every_screen_can_be_read_and_tapped_and_comes_from_the_pi(page, app):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: "Content Security Policy" in message.text and fetched.append(message.text))
    page.emulate_media(reduced_motion="reduce")
    found = [f"{screen}: {fault}" for screen in tour(page, app) for fault in faults(page)]
    assert not found, "\n".join(found)
    assert fetched
    assert [url for url in fetched if not url.removeprefix("blob:").startswith(f"{app.url}/")] == []


def test_the_checks_find_a_bad_page(page):
    page.set_content('<html lang="en"><title>Bad</title><button></button><p style="width: 500px">Wide</p>')
    found = faults(page)
    assert "button-name: button" in found
    assert "phone: scrolls sideways" in found
    assert "upright: under 44 px: <button></button>" in found
