"""Requests to a Site in this process, through its door."""

from werkzeug.test import Client

from companion.web.access import COOKIE
from tests.support.curse import setup

CARD = {"type": "play_card", "figure": "red", "card": {"move": 4, "embers": 1}}
NEXT = {"type": "end_turn"}


class Visitor(Client):
    def __init__(self, site, paired=True):
        super().__init__(site)
        if paired:
            self.set_cookie(COOKIE, site.pairing.admit("Tablet"))

    @property
    def state(self):
        return self.get("/api/state").json

    @property
    def match(self):
        return self.state["match"]

    def start(self, players=3):
        return self.post("/api/matches", json={"game": "curse", "setup": setup(players)}).json["match"]

    def act(self, *actions, **options):
        return self.post("/api/actions", json={"revision": self.match["revision"], "actions": actions}, **options)
