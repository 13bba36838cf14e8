"""The pages use only what iPad Safari 15 has on a plain-http address, going by MDN's compatibility data."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import companion.web

STATIC = Path(companion.web.__file__).parent / "static"
# What the pages do without, where it is missing.
OPTIONAL = {
    "game/awake.js": {"wakeLock", "request", "release"},  # asked for first; a video stands in
    "devices/camera.js": {"wakeLock", "request", "release", "released"},  # the camera's page is served over https
    "devices/lens.js": {"mediaDevices"},
}
# Without these Safari draws its own focus ring and blue ticks, and a list bounces at its end.
NICETIES = {":focus-visible", "accent-color", "overscroll-behavior", "overscroll-behavior: none"}
TOO_NEW_JS = """
const dialog = el("dialog");
[1].at(-1); structuredClone({}); Object.hasOwn({}, "a"); crypto.randomUUID(); navigator.clipboard;
document.body.requestFullscreen(); AbortSignal.timeout(1); new BroadcastChannel("a"); /(?<=a)b/;
[1].flat(); document.body.replaceChildren(); "a".replaceAll("a", "b");
"""
TOO_NEW_CSS = """
a:has(b) { height: 100dvh; color: color-mix(in srgb, red, blue); overflow: clip; user-select: none; inset: 0 }
@container (min-width: 1px) { a { aspect-ratio: 1 } }
@media (width < 600px) { a { gap: 1px } }
"""


@pytest.fixture(scope="module")
def lacking(tmp_path_factory):
    """By file. One run checks the pages and the two files that show that the check can fail."""
    folder = shutil.copytree(STATIC, tmp_path_factory.mktemp("safari") / "static")
    (folder / "new.js").write_text(TOO_NEW_JS)
    (folder / "new.css").write_text(TOO_NEW_CSS)
    check = Path(__file__).with_name("safari.mjs")
    found = {}
    for line in json.loads(subprocess.run(["node", check, folder], check=True, stdout=subprocess.PIPE).stdout):
        name, feature = line.split(": ", 1)
        found.setdefault(name, set()).add(feature)
    return found


def test_the_pages_need_nothing_newer(lacking):
    needed = [
        f"{name}: {feature}"
        for name, found in lacking.items()
        for feature in found - NICETIES - OPTIONAL.get(name, set())
        if not name.startswith("new.")
    ]
    assert not needed, "\n".join(needed)


def test_what_is_too_new_or_needs_https_is_found(lacking):
    assert lacking["new.js"] == {
        *("<dialog>", "at", "structuredClone", "hasOwn", "randomUUID", "clipboard"),
        *("requestFullscreen", "timeout", "BroadcastChannel", "/(?<=a)b/"),
    }
    assert lacking["new.css"] == {
        *(":has", "dvh", "color-mix()", "overflow: clip", "user-select", "@container", "range in a media query")
    }
