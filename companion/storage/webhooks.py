"""The addresses that events are posted to. docs/house.md describes the file."""

from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, JsonValue

from companion.games.game import Name, Record
from companion.storage.files import read_model, write_atomically

WEBHOOKS_FILE = "webhooks.json"
MOST_WEBHOOKS = 16


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


def _web_address(url: str) -> str:
    if not is_web_address(url):
        raise ValueError("it must be a web address, beginning with http:// or https://")
    return url


class Webhook(Record):
    """An address, and what is posted to it."""

    url: Annotated[str, Field(max_length=2000), AfterValidator(_web_address)]
    types: list[Name] = Field([], max_length=100, description="The types of event to post. With none, all of them.")
    body: dict[str, JsonValue] | None = Field(None, description="Posted in place of the event.")


class _File(Record):
    version: Literal[1] = 1
    webhooks: list[Webhook] = Field([], max_length=MOST_WEBHOOKS)


def load_webhooks(data: Path) -> list[Webhook]:
    return read_model(_File, data / WEBHOOKS_FILE).webhooks if (data / WEBHOOKS_FILE).exists() else []


def save_webhooks(data: Path, webhooks: list[Webhook]) -> None:
    """Only the owner may read the file, since an address often is its own password."""
    write_atomically(data / WEBHOOKS_FILE, _File(webhooks=webhooks).model_dump_json(indent=1).encode(), private=True)
