"""The real `emberwatch run`, on loopback."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from companion.system.pairing import Pairing

# Browsers treat localhost as secure, which hides what a tablet on plain http lacks.
HOST = "emberwatch.test"
KEY = "the-key-of-the-tests-tablet"
EMBERWATCH = Path(sys.executable).with_name("emberwatch")


class Running:
    def __init__(self, data, *options, command=EMBERWATCH, **popen):
        defaults = ["--host", "127.0.0.1", "--port", "0", "--camera", "none", "--serial", "none", "--data", data]
        data.mkdir(exist_ok=True)
        if not (pairing := Pairing(data)).device(KEY):
            pairing.admit("Test tablet", KEY)
        self.process = subprocess.Popen(
            [command, "run", *defaults, "--allow-host", HOST, *options],
            stdout=subprocess.PIPE,
            text=True,
            cwd=data,
            **popen,
        )
        self.greeting = self.process.stdout.readline()
        self.port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.greeting)[1]
        self.url = f"http://{HOST}:{self.port}"
        code = re.search(r"code=(\d+)", self.process.stdout.readline())[1]
        self.pair_url = f"{self.url}/pair?code={code}"

    def fetch(self, path, body=None, headers=()):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {KEY}"} | dict(headers)
        request = Request(f"http://127.0.0.1:{self.port}{path}", data, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read()

    def ask(self, path, body=None):
        return json.loads(self.fetch(path, body))

    @property
    def match(self):
        return self.ask("/api/state")["match"]

    def act(self, *actions):
        return self.ask("/api/actions", {"revision": self.match["revision"], "actions": actions})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
