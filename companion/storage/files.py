"""Reading JSON as people save it, and writing files so that a power cut leaves the old or the new one."""

import itertools
import json
import os
import re
import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, ValidationError

from companion.games.errors import Malformed, explain
from companion.storage.spelling import respell

Model = TypeVar("Model", bound=BaseModel)

MOST_NESTING = 32
LOW_ROOM = 100 * 2**20  # with fewer bytes free, the owner is warned
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5\xce-\xd1][\x80-\xbf]|[\xe2-\xf0][\x80-\xbf]{2}")
_TEXT = re.compile(r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?')
_TEXT_OR_ODD_SPACE = re.compile(rf"({_TEXT.pattern})|[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")


def parse_json(data: bytes, name: str) -> Any:
    """JSON in any of the encodings that editors save it in. A mistake raises Malformed, with its line and column."""
    text = _decode(data, name)
    if not text.isascii():  # text copied from a web page is often indented with no-break spaces
        text = _TEXT_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)
    if not text.strip():
        raise Malformed(f"{name} is not JSON: it is empty.")
    try:
        parsed = json.loads(text, object_pairs_hook=_once_each, parse_constant=partial(_no_number, text))
        return _plain(parsed, MOST_NESTING)
    except json.JSONDecodeError as error:
        hint = _cure(text[: error.pos].rstrip(), text[error.pos :])
        place = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"{name} is not JSON: {error.msg.removesuffix(' at')} at {place}.{hint}") from error
    except RecursionError as error:
        raise Malformed(f"{name} is nested too deeply: {MOST_NESTING} levels are the most.") from error
    except UnicodeEncodeError as error:
        raise Malformed(f"{name} has half of a character in {error.object[:40]!a}.") from error
    except ValueError as error:
        raise Malformed(f"{name}: {error}") from error


def _cure(before: str, after: str) -> str:
    """For the slips that the parser's own words do not name."""
    if after.startswith(tuple("\u201c\u201d\u201e'")):
        return " Use straight quotation marks."
    if after.startswith(("//", "/*", "#")):
        return " Take out the comment."
    if after.startswith("```"):
        return " Take out the lines with ```."
    if before.endswith(",") and after.startswith(("}", "]")):
        return " Take out the comma before it."
    return ""


def _decode(data: bytes, name: str) -> str:
    if b"\0" not in data:  # or it is UTF-16, which would pass for UTF-8
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet  # its models take a tenth of a second to load, and stay in memory

    candidates = json.detect_encoding(data), "ascii", "cp1252", "cp1250"
    encoding = chardet.detect(data, include_encodings=candidates, max_bytes=len(data) + 1)["encoding"] or candidates[0]
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"{name} has a damaged character in line {line}. Retype it, and save as UTF-8.") from error
    if encoding.startswith("Windows") and _UTF8_LETTER.search(data):  # those letters would be garbled
        raise Malformed(f"{name} mixes UTF-8 with another encoding. Retype its accented letters, and save as UTF-8.")
    return text


def _no_number(text: str, word: str) -> NoReturn:
    at = next(found.start() for found in re.finditer(f"{_TEXT.pattern}|{word}", text) if found[0] == word)
    raise json.JSONDecodeError(f"{word} is not a number", text, at)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (key := _composed(key)) in found:
            raise ValueError(f'"{key}" is given twice.')
        found[key] = value
    return found


def _composed(text: str) -> str:
    """A Mac may save a letter and its accent apart. Encoding refuses what could never be stored or shown."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.encode().decode())


def _plain(value: Any, levels: int) -> Any:
    if isinstance(value, str):
        return _composed(value)
    if not isinstance(value, dict | list):
        return value
    if not levels:
        raise RecursionError
    if isinstance(value, list):
        return [_plain(each, levels - 1) for each in value]
    return {key: _plain(each, levels - 1) for key, each in value.items()}


def validate(model: type[Model], value: Any, name: str) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Malformed(f"{name}: {explain(error)}") from error


def parse_model(model: type[Model], data: bytes, name: str) -> Model:
    """The letter case of field names and of fixed words does not matter, nor do spaces round them."""
    return validate(model, respell(parse_json(data, name), model, name), name)


def read_model(model: type[Model], path: Path) -> Model:
    try:
        return parse_model(model, path.read_bytes(), str(path))
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from error


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.touch(0o600 if private else 0o666)
        draft.write_bytes(data)
        put_in_place(draft, path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        error.filename = str(path)
        raise


def put_in_place(draft: Path, path: Path) -> None:
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def unused_name(path: Path, word: str) -> Path:
    """Such as "matches.damaged-1.sqlite3"."""
    names = (path.with_name(f"{path.stem}.{word}-{number}{path.suffix}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that it is kept but no longer read."""
    return path.replace(unused_name(path, "damaged"))
