"""The two ways in which the rules refuse something."""

from pydantic import ValidationError


class Malformed(ValueError):
    """It makes no sense, whatever the table shows. The message names the cause, for the user."""


class Illegal(ValueError):
    """It breaks a rule. The table is the truth, so the same action with `anyway` set is accepted."""


def explain(error: ValidationError) -> str:
    """The first few mistakes, each with its place, such as "players[1].heart: ..."."""
    lines = []
    for mistake in error.errors()[:3]:
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"]).lstrip(".")
        message = mistake["msg"].removeprefix("Value error, ")
        if mistake["type"] == "extra_forbidden":
            message = "there is no such field"
        lines.append(f"{place}: {message}" if place else message)
    return "; ".join(lines)
