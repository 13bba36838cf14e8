"""Keeping each event's id when its step is played again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.events import Event
from companion.match.entry import Entry


def keep_ids(old: Sequence[Event], steps: list[Entry], fresh: Iterator[str]) -> list[Entry]:
    """An event that happens again keeps its id, even in other words or on another step, so it is never news twice."""
    new = [event for step in steps for event in step.events]
    ids = [event.id for event in new]
    kept = set(ids)
    unused = [event for event in old if event.id not in kept]
    for likeness in (_same_words, _same_step, _same_moment):
        pool: dict[object, list[Event]] = {}
        for event in unused:
            pool.setdefault(likeness(event), []).append(event)
        for index, event in enumerate(new):
            if not ids[index] and (key := likeness(event)) and pool.get(key):
                ids[index] = pool[key].pop(0).id
        unused = [event for events in pool.values() for event in events]
    given = iter([each or next(fresh) for each in ids])
    return [replace(step, events=[replace(event, id=next(given)) for event in step.events]) for step in steps]


def _same_words(event: Event) -> object:
    return event.step, event.type, event.text


def _same_step(event: Event) -> object:
    return event.type != "won" and (event.step, event.type, event.who)


def _same_moment(event: Event) -> object:
    return event.moment and (event.type, event.text if event.type == "won" else event.who)
