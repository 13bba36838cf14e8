"""Fixtures for tests that open pages in Chromium."""

import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from companion.web.access import COOKIE
from tests.support.running import HOST, KEY
from vision.resources import limit_resources

limit_resources()

FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    """Its contexts are paired with every `Running`, until their cookies are cleared."""
    path = shutil.which("chromium")
    assert path, "The browser tests need Chromium: apt install chromium"
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        unpaired = chromium.new_context

        def paired(**options):
            context = unpaired(**options)
            context.add_cookies([{"name": COOKIE, "value": KEY, "domain": HOST, "path": "/"}])
            return context

        chromium.new_context = paired
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tablet held sideways. A script error on the page fails the test."""
    context = browser.new_context(viewport={"width": 1180, "height": 820}, has_touch=True)
    tab = context.new_page()
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    context.close()
    assert errors == []


@pytest.fixture
def serve():
    """Serves a Flask app on loopback, and gives the address for `page.goto`."""
    servers = []

    def start(app):
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return f"http://{HOST}:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
