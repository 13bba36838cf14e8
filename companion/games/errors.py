"""The two ways in which the rules refuse something, and the words for input that does not validate."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails


class Malformed(ValueError):
    """Input that makes no sense, whatever the table shows. The message names the cause, for the user."""

    detail: str | None = None  # the same with the path of each field, for programmers and for files


class Illegal(ValueError):
    """An action that breaks a rule. The table is the truth, so the same action with `anyway` set is accepted."""


# What the pages call a field, where its own name would not do.
_THINGS = {
    "helipad_order": "place in the order of return to the helipad",
    "steps_from_helipad": "distance from the helipad",
    "red": "number of red treasures",
    "blue": "number of blue treasures",
    "gold": "number of gold treasures",
    "normal": "number of treasures",
    "special": "number of gold treasures",
    "snapshots": "number of snapshots",
    "embers": "number of embers",
    "rotates": "number of rotate symbols",
    "height_mm": "height",
    "house": "list of house rules",
    "board": "map",
    "revision": "game's latest step",
    "title": "name",
}
_MUST = {
    "missing": "is missing",
    "string_too_short": "cannot be left empty",
    "string_too_long": "can be {max_length} characters long at most",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
    "greater_than": "must be more than {gt}",
    "less_than": "must be less than {lt}",
    "literal": "must be {expected}",
    "int": "must be a whole number",
    "float": "must be a number",
    "finite": "must be a number",
    "bool": "must be yes or no",
    "string_type": "must be text",
    "list": "must be a list",
    "tuple": "must be a list",
    "dict": "must be a set of named fields",
    "model": "must be a set of named fields",
}


def _thing(place: tuple[int | str, ...], data: Any, titles: Mapping[str, str], whole: str) -> str:
    keys = [part for part in place if isinstance(part, str) and not part.startswith("[")]
    if not keys:
        return whole
    if keys[0] == "house" and keys[-1] in titles:
        return f"The house rule “{titles[keys[-1]]}”"
    key = "other_points" if "other_points" in keys else keys[-1]
    noun = _THINGS.get(key, key.replace("_", " "))
    if place[0] == "players" and len(place) > 1 and isinstance(seat := place[1], int):
        try:
            name = data["players"][seat]["name"].strip() if key != "name" else ""
        except (LookupError, TypeError, AttributeError):
            name = ""
        player = name or f"Player {seat + 1}"
        return player if key == "players" else f"{player}'s {noun}"
    return f"The card's {noun}" if "card" in keys[:-1] else f"The {noun}"


def _ended(said: str) -> str:
    return said + "." * (not said.endswith((".", "?", "!")))


def _sentence(mistake: ErrorDetails, thing: str) -> str:
    kind, facts = mistake["type"], dict(mistake.get("ctx", {}))
    last = str(mistake["loc"][-1]) if mistake["loc"] else "entries"
    if kind in ("value_error", "assertion_error"):
        said = str(facts["error"])
        return _ended(said[:1].upper() + said[1:])
    if kind == "extra_forbidden":
        return f"Emberwatch does not know what “{last}” means here."
    if kind == "union_tag_invalid":
        return f"“{facts['tag']}” is nothing that can be done in this game."
    if kind in ("too_short", "too_long"):
        limit = f"least {facts['min_length']}" if kind == "too_short" else f"most {facts['max_length']}"
        return f"The number of {last.replace('_', ' ') if not last.isdigit() else 'entries'} must be at {limit}."
    facts["expected"] = str(facts.get("expected", "")).replace("'", "")
    must = _MUST.get(kind) or _MUST.get(kind.partition("_")[0], "cannot be understood")
    return f"{thing} {must.format(**facts)}."


def explain(error: ValidationError) -> str:
    """For a file that people edit: the first few mistakes, each with its place, as in "cards[1].move is missing."."""
    lines = []
    for mistake in error.errors()[:3]:
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"]).lstrip(".")
        kind, at = mistake["type"], f"{place}: " if place else ""
        if kind == "extra_forbidden":
            lines.append(f"{at}there is no such field.")
        elif kind in ("value_error", "assertion_error"):
            lines.append(at + _ended(str(mistake["ctx"]["error"])))
        elif kind in ("too_short", "too_long", "union_tag_invalid"):
            said = _sentence(mistake, place)
            lines.append(at + said[0].lower() + said[1:])
        else:
            lines.append(_sentence(mistake, place or "it"))
    return " ".join(lines)


def in_words(
    error: ValidationError, data: Any = None, whole: str = "That", titles: Mapping[str, str] | None = None
) -> str:
    """For people at a page: the first few mistakes as sentences, such as "Bo's name cannot be left empty."

    `data` is what was validated, `whole` is its name, and `titles` are the labels of the house rules.
    """
    mistakes = error.errors()
    # A value that may be of two kinds fails as each, and only the failure as the right kind is worth telling.
    telling = [each for each in mistakes if not each["type"].endswith("_type") or "other_points" not in each["loc"]]
    said = (_sentence(each, _thing(each["loc"], data, titles or {}, whole)) for each in (telling or mistakes)[:3])
    return " ".join(dict.fromkeys(said))


def refusal(error: ValidationError, data: Any, whole: str, titles: Mapping[str, str] | None = None) -> Malformed:
    """An error to raise, with both wordings."""
    refused = Malformed(in_words(error, data, whole, titles))
    refused.detail = f"{whole}: {explain(error)}"
    return refused
