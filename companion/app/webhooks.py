"""Posts the match's events to the owner's addresses. A slow or dead one delays only itself."""

import queue
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.storage.webhooks import MOST_WEBHOOKS, Webhook, load_webhooks, save_webhooks

TIME_LIMIT = 3.0  # seconds to connect, and as many for the answer
STALE_SECONDS = 20.0  # lights that flash later than this would mislead
_MOST_WAITING = 50
_TEST: Json = {"type": "test", "text": "This is a test from Emberwatch.", "facts": {}, "moment": None}


def post(webhook: Webhook, message: Json) -> str | None:
    """Says what went wrong, if anything did. The answer's body is never read, and a redirect never followed."""
    import requests  # slow to load, and most tables post nothing

    sent = message if webhook.body is None else webhook.body
    try:
        with requests.Session() as session:
            session.trust_env = False
            with session.post(webhook.url, json=sent, timeout=TIME_LIMIT, allow_redirects=False, stream=True) as answer:
                return None if answer.status_code < 300 else f"It answered {answer.status_code} {answer.reason}."
    except requests.Timeout:
        return f"It did not answer within {TIME_LIMIT:g} seconds."
    except requests.exceptions.SSLError:
        return "Its certificate is not trusted. On a home network, try http://."
    except (requests.RequestException, ValueError):
        return "Nothing answers at that address."


class _Courier:
    """One address's queue, and the thread that works through it."""

    def __init__(self, webhook: Webhook) -> None:
        self.webhook = webhook
        self.fault: str | None = None
        self._waiting: queue.Queue[tuple[float, Json]] = queue.Queue(_MOST_WAITING)
        self._closed = False
        threading.Thread(target=self._run, name="webhook", daemon=True).start()

    def send(self, message: Json) -> None:
        with suppress(queue.Full):
            self._waiting.put_nowait((time.monotonic(), message))

    def close(self) -> None:
        self._closed = True
        self.send({})

    def _run(self) -> None:
        while True:
            since, message = self._waiting.get()
            if self._closed:
                return
            if time.monotonic() - since < STALE_SECONDS:
                self.fault = post(self.webhook, message)


class Webhooks:
    """The owner's webhooks. `follow` is called under the match's lock, and only queues."""

    def __init__(self, data: Path) -> None:
        self._data, self._lock = data, threading.Lock()
        self._couriers = [_Courier(webhook) for webhook in load_webhooks(data)]
        self._told: tuple[int, int] | None = None  # a match, and its revision

    def view(self) -> list[Json]:
        return [each.webhook.model_dump() | {"fault": each.fault} for each in self._couriers]

    def add(self, webhook: Webhook) -> None:
        with self._lock:
            if any(each.webhook == webhook for each in self._couriers):
                return
            if len(self._couriers) >= MOST_WEBHOOKS:
                raise Malformed(f"There are {MOST_WEBHOOKS} addresses already. Remove one first.")
            save_webhooks(self._data, [*(each.webhook for each in self._couriers), webhook])
            self._couriers = [*self._couriers, _Courier(webhook)]

    def remove(self, webhook: Webhook) -> None:
        with self._lock:
            kept = [each for each in self._couriers if each.webhook != webhook]
            save_webhooks(self._data, [each.webhook for each in kept])
            for courier in set(self._couriers) - set(kept):
                courier.close()
            self._couriers = kept

    def test(self, webhook: Webhook) -> str | None:
        fault = post(webhook, dict(_TEST))
        for courier in self._couriers:
            if courier.webhook == webhook:
                courier.fault = fault
        return fault

    def follow(self, match: Match) -> None:
        """Sends what is new. Opening a match, undoing and redoing send nothing."""
        told, self._told = self._told, (match.id, match.revision)
        if not self._couriers or not told or told[0] != match.id or told[1] >= match.revision:
            return
        standing = asdict(match.game.standing(match.game.view(match.state)))
        about = {"game": match.game.name, "match": match.id, "practice": match.practice, "standing": standing}
        for event in match.events(since=told[1]):
            for courier in self._couriers:
                if not courier.webhook.types or event.type in courier.webhook.types:
                    courier.send(event.as_json() | about)

    def close(self) -> None:
        for courier in self._couriers:
            courier.close()
