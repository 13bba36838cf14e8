"""A request that is sent again with the same Idempotency-Key gets the first answer, and is not done twice."""

import threading
from dataclasses import dataclass, field

from flask import Flask, Response, g, request

REMEMBERED = 100


@dataclass
class _Attempt:
    turn: threading.Lock = field(default_factory=threading.Lock)
    answer: tuple[bytes, int, str | None] | None = None


class Idempotency:
    """Remembers the latest answers to POSTs, by device, address and key."""

    def __init__(self) -> None:
        self._attempts: dict[tuple[str, str, str], _Attempt] = {}
        self._lock = threading.Lock()

    def fit(self, app: Flask) -> None:
        app.before_request(self._recall)
        app.after_request(self._remember)
        app.teardown_request(self._release)

    def _recall(self) -> Response | None:
        if request.method != "POST" or not g.get("device") or not (key := request.headers.get("Idempotency-Key")):
            return None
        with self._lock:
            attempt = self._attempts.setdefault((g.device.id, request.full_path, key), _Attempt())
            if len(self._attempts) > REMEMBERED:
                del self._attempts[next(iter(self._attempts))]
        attempt.turn.acquire()  # the first may still be under way
        g.attempt = attempt
        if attempt.answer is None:
            return None
        data, status, kind = attempt.answer
        return Response(data, status, content_type=kind)

    def _remember(self, response: Response) -> Response:
        """A refusal changed nothing, so it may be tried afresh."""
        if (attempt := g.get("attempt")) and response.status_code < 300 and not response.is_streamed:
            attempt.answer = response.get_data(), response.status_code, response.content_type
        return response

    def _release(self, _: BaseException | None) -> None:
        if attempt := g.pop("attempt", None):
            attempt.turn.release()
