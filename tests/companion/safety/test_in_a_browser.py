"""Pairing, backups and a bad network, with the real `emberwatch run` and Chromium."""

import re
import socket
import subprocess

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from companion.cli import main
from tests.support.curse import setup
from tests.support.finger import Finger
from tests.support.running import EMBERWATCH, Running
from tests.support.visitor import NEXT

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def running(data):
    with Running(data) as running:
        yield running


@pytest.fixture
def app(running):
    running.ask("/api/matches", {"game": "curse", "setup": setup()})
    running.act({"type": "begin"})
    return running


def test_a_phone_pairs_by_the_code_on_a_tablet_and_is_shut_out_when_removed(app, page, browser):
    finger = Finger(page)
    page.goto(f"{app.url}/devices")
    finger.tap("Pair another device")
    code, picture = page.locator(".code").inner_text(), page.locator(".invitation img").screenshot()
    link = cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR))[0]
    assert link == f"{app.url}/pair?code={code.replace(' ', '')}"
    finger.tap("Close")
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        context.clear_cookies()
        phone = context.new_page()
        phone.goto(app.url)
        Finger(phone).tap("I have held the button")
        expect(phone.locator("#problem")).to_contain_text("has not been pressed")
        phone.get_by_label("Code").fill(code)
        phone.get_by_label("What to call").fill(NAME)
        Finger(phone).tap("Pair")
        expect(phone.locator("#story")).not_to_be_empty()
        finger.tap(f"Remove {NAME}")
        expect(page.locator("main img, .sheet img")).to_have_count(0)
        finger.tap("Remove it")
        expect(page.locator(".device")).to_have_count(1)
        app.act(NEXT)
        expect(phone).to_have_url(f"{app.url}/pair")


def test_the_console_pairs_a_tablet_while_the_app_runs(app, page, data, tmp_path):
    printed = CliRunner().invoke(main, ["pair", "--data", str(data)]).output
    page.context.clear_cookies()
    page.goto(app.url + re.search(rf"{app.port}(/pair\?code=\d+)", printed)[1])
    expect(page.locator("#story")).not_to_be_empty()
    app.ask(f"/api/devices/{app.ask('/api/devices')['devices'][-1]['id']}/remove", {})
    assert "not running" in CliRunner().invoke(main, ["pair", "--data", str(tmp_path)]).output


def test_a_backup_is_saved_and_restored_and_an_open_game_follows(app, page):
    finger, game = Finger(page), page.context.new_page()
    page.goto(f"{app.url}/devices")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a backup").tap()
    app.act(NEXT)
    game.goto(app.url)
    expect(game.locator("#banner h1")).to_have_text("B")
    page.locator("#file").set_input_files(download.value.path())
    finger.tap("Restore it")
    expect(page.locator("#restored")).to_contain_text("Restored.")
    expect(game.locator("#banner h1")).to_have_text("A")


def test_a_tap_whose_answer_is_lost_counts_once_and_a_tablet_off_the_wifi_catches_up(app, page):
    page.goto(app.url)
    expect(page.locator("#story")).not_to_be_empty()
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        app.fetch("/api/undo", route.request.post_data_json, {"Idempotency-Key": keys[0]})
        return route.abort()

    page.route("**/api/undo", lose_the_first_answer)
    Finger(page).tap("Undo")
    assert (len(keys), len(set(keys)), app.match["revision"]) == (2, 1, 2)
    expect(page.locator("#toast")).to_be_hidden()

    page.route("**/api/events*", lambda route: route.abort())
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#offline")).to_be_visible()
    app.act(NEXT)
    page.unroute("**/api/events*")
    expect(page.locator("#banner h1")).to_have_text("B")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_second_instance_is_refused_and_an_oversized_request_is_not_waited_for(app, data):
    quiet = ["--host", "127.0.0.1", "--port", app.port, "--camera", "none", "--serial", "none", "--data", data]
    second = subprocess.run([EMBERWATCH, "run", *quiet], capture_output=True, text=True, timeout=120)
    assert (second.returncode, f"already running on the data folder {data}" in second.stderr) == (1, True)
    with socket.create_connection(("127.0.0.1", int(app.port)), timeout=60) as connection:
        connection.sendall(b"POST /api/restore HTTP/1.1\r\nHost: localhost\r\nContent-Length: 17000000\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
