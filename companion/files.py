"""Reading JSON as people save it, and writing files so that a power cut leaves the old or the new one."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from companion.games.errors import Malformed, explain

Model = TypeVar("Model", bound=BaseModel)


def parse_json(data: bytes, name: str) -> Any:
    """Takes UTF-8, UTF-16 and Windows-1252, with or without a byte-order mark."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        return json.loads(text, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        raise Malformed(f"{name} is not JSON: {error.msg} at line {error.lineno}, column {error.colno}.") from error
    except RecursionError as error:
        raise Malformed(f"{name} is nested too deeply.") from error
    except ValueError as error:
        raise Malformed(f"{name}: {error}") from error


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'"{key}" is given twice.')
        found[key] = value
    return found


def parse_model(model: type[Model], data: bytes, name: str) -> Model:
    try:
        return model.model_validate(parse_json(data, name))
    except ValidationError as error:
        raise Malformed(f"{name}: {explain(error)}") from error


def read_model(model: type[Model], path: Path) -> Model:
    try:
        return parse_model(model, path.read_bytes(), str(path))
    except OSError as error:
        raise Malformed(f"Cannot read {path}: {error.strerror}.") from error


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
