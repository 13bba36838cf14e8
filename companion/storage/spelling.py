"""Spells field names and fixed words as a model does, whatever their letter case and the spaces round them."""

from collections.abc import Collection, Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, RootModel

from companion.games.errors import Malformed


def _fold(word: str) -> str:
    return "_".join(word.casefold().replace("-", " ").split())


def _choices(kind: Any) -> Iterator[Any]:
    origin = get_origin(kind)
    if origin is Annotated:
        yield from _choices(get_args(kind)[0])
    elif origin in (Union, UnionType):
        for each in get_args(kind):
            yield from _choices(each)
    elif origin is None and isinstance(kind, type) and issubclass(kind, RootModel):
        yield from _choices(kind.model_fields["root"].annotation)
    elif kind is not type(None):
        yield kind


@cache
def _fields(model: type[BaseModel]) -> dict[str, tuple[str, Any]]:
    named = ((field.alias or name, field.annotation) for name, field in model.model_fields.items())
    return {_fold(name): (name, kind) for name, kind in named}


def respell(value: Any, kind: Any, name: str) -> Any:
    """What it does not recognise is left as it is, for the model to refuse. So are people's own names for things."""
    if not isinstance(value, str | list | dict):
        return value
    choices = list(_choices(kind))
    if isinstance(value, str):
        words = [word for each in choices if get_origin(each) is Literal for word in get_args(each)]
        return next((word for word in words if _fold(str(word)) == _fold(value)), value)
    if len(choices) != 1:
        return value
    kind, origin, parts = choices[0], get_origin(choices[0]), get_args(choices[0])
    if isinstance(value, list):
        if origin is list or (origin is tuple and parts[-1] is Ellipsis):
            return [respell(each, parts[0], name) for each in value]
        return value
    spelt = {}
    for key, each in value.items():
        if origin is dict:
            key, inner = respell(key, parts[0], name).strip(), parts[1]
        elif origin is None and isinstance(kind, type) and issubclass(kind, BaseModel):
            key, inner = _fields(kind).get(_fold(key), (key, Any))
        else:
            return value
        if key in spelt:
            raise Malformed(f'{name}: "{key}" is given twice.')
        spelt[key] = respell(each, inner, name)
    return spelt


def among(word: str, names: Collection[str]) -> str:
    """One of people's own names, as it was spelt where it was given. If that is unclear, the word as it is."""
    if word in names:
        return word
    alike = [name for name in names if name.strip().casefold() == word.strip().casefold()]
    return alike[0] if len(alike) == 1 else word
