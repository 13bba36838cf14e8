"""Effects: what an action changed in the state. They replay without the rules, forwards and backwards."""

import json
from collections.abc import Iterator
from typing import Any

from companion.games.game import Json

Effect = Json  # "path", with "old" and "new" where the value exists before and after


def between(before: Json, after: Json, path: tuple[str, ...] = ()) -> Iterator[Effect]:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            if old != new:
                yield from between(old, new, (*path, key))
        elif old != new or (key in before) != (key in after):
            sides = {"old": before, "new": after}
            yield {"path": [*path, key]} | {side: values[key] for side, values in sides.items() if key in values}


def copy(state: Json) -> Json:
    """Several times quicker than a deep copy."""
    copied: Json = json.loads(json.dumps(state))
    return copied


def apply(state: Json, effects: list[Effect]) -> None:
    """The state takes the effects' values over, so each list of effects serves once."""
    for effect in effects:
        *parents, key = effect["path"]
        target: Any = state
        for parent in parents:
            target = target[parent]
        if "new" in effect:
            target[key] = effect["new"]
        else:
            del target[key]


def reverse(effects: list[Effect]) -> list[Effect]:
    swapped = {"path": "path", "old": "new", "new": "old"}
    return [{swapped[key]: value for key, value in effect.items()} for effect in reversed(effects)]
