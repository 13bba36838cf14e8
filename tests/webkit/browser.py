"""WebKitGTK through its WebDriver: Safari's engine, at an iPad's size, with a mouse for a finger."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.running import HOST

_INSIDE = "EMBERWATCH_WEBKIT_NAMESPACE"
_PATIENCE = 120
# WebDriver has no way to hear a page's errors, and those of its first moments are missed.
_LISTEN = """
if (!window.listening) {
  window.listening = true;
  const note = (text) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${text}\\n`; };
  addEventListener("error", (event) => note(event.message));
  addEventListener("unhandledrejection", (event) => note(event.reason));
}"""
_FIND = """
const named = [...document.querySelectorAll("button, a, summary")].filter((each) => each.getClientRects().length
  && !each.disabled && (each.getAttribute("aria-label") ?? each.innerText).trim().startsWith(arguments[0]));
const busy = document.querySelector(".shield, #busy:not([hidden]), [aria-busy=true]");
named.at(-1)?.scrollIntoView({ block: "center", behavior: "instant" });
return !busy && named.at(-1);"""
_PICTURE = """
const image = document.querySelector(".surface img"), box = image?.getBoundingClientRect();
const busy = document.querySelector(".shield, #busy:not([hidden])");
return !busy && image?.naturalWidth && [box.left, box.top, box.width / parseFloat(image.style.width)];"""


def give_the_app_a_name():
    """Runs this program again with an /etc/hosts of its own. At localhost, a page gets more than a tablet's does."""
    if os.environ.get(_INSIDE):
        return
    with tempfile.NamedTemporaryFile("w") as hosts:
        print(f"127.0.0.1 localhost {socket.gethostname()} {HOST}", file=hosts, flush=True)
        script = f'mount --bind {hosts.name} /etc/hosts && exec "$@"'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *sys.orig_argv]
        sys.exit(subprocess.run(command, env=os.environ | {_INSIDE: "1", "no_proxy": "*"}).returncode)


class Browser:
    """One window. Each method waits for what it needs, and fails with the page's text."""

    def __init__(self):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
        options.add_argument("--automation")
        environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}  # there is no GPU
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        self.driver = webdriver.WebKitGTK(options, service)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_LISTEN)

    def until(self, script, *arguments):
        def holds(driver):
            return driver.execute_script(_LISTEN + script, *arguments)

        try:
            return WebDriverWait(self.driver, _PATIENCE, 0.3, [WebDriverException]).until(holds)
        except WebDriverException:
            text = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"Waited in vain for {arguments or script}. The page says:\n{text}") from None

    def shows(self, pattern):
        self.until("return new RegExp(arguments[0], 'i').test(document.body.innerText)", pattern)

    def press(self, name):
        time.sleep(0.3)  # a new screen may still be replacing the old one's button of that name
        self.until(_FIND, name).click()

    def type(self, selector, text):
        field = self.until("return document.querySelector(arguments[0])", selector)
        field.clear()
        field.send_keys(text)

    def tap(self, at):
        """A point of the picture that is being marked."""
        left, top, scale = self.until(_PICTURE)
        actions = ActionBuilder(self.driver)
        actions.pointer_action.move_to_location(round(left + at[0] * scale), round(top + at[1] * scale)).click()
        actions.perform()

    @property
    def errors(self):
        return self.driver.execute_script("return sessionStorage.errors ?? ''")

    def close(self):
        self.driver.quit()
