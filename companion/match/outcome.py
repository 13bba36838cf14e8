"""What an amendment came to, and how the story tells of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.games.events import Event
from companion.games.game import Game
from companion.match.amending import Amendment, Outcome, Replay
from companion.match.entry import Entry, Source

_MOST_LEFT = 4  # a game that now ends much earlier would leave a sentence for every later step


def compare(game: Game[Any], was: Any, before: Sequence[Event], replay: Replay, steps: list[Entry]) -> Outcome:
    """`was` is the state without the amendment, and `before` are the events from the first changed step on."""
    state, after = replay.draft.state, [event for step in steps for event in step.events]

    def only_in(these: Sequence[Event], those: Sequence[Event]) -> list[Event]:
        others = {(event.id, event.text) for event in those}
        return [event for event in these if (event.id, event.text) not in others]

    gone, new = only_in(before, after), only_in(after, before)
    if any(event.veil for event in [*gone, *new]) and game.is_secret(state):
        gone, new = ([event.veiled() for event in events] for events in (gone, new))
    more = len(replay.left) - _MOST_LEFT
    left = (
        [*replay.left[:_MOST_LEFT], f"So it is with {more} more. Undo brings them all back."]
        if more > 1
        else replay.left
    )
    played_on = any(step.actions for step in steps[1:])
    checks = _checks(game, was, state, played_on) if replay.source == "tablet" else []
    return Outcome(state, left, gone, new, checks)


def _checks(game: Game[Any], was: Any, state: Any, played_on: bool) -> list[str]:
    old, new = game.view(was), game.view(state)
    asked = [question["text"] for question in old.get("questions", ())]
    checks = [f"Still to answer: “{q['text']}”" for q in new.get("questions", ()) if q["text"] not in asked]
    if played_on and not game.is_over(state) and (up := game.standing(new).player) != game.standing(old).player:
        checks.append(f"That makes it {up}'s turn. If it is not, say who plays now under Fix.")
    return checks


def tell(amendment: Amendment, outcome: Outcome, source: Source) -> list[Event]:
    if amendment.line == "":
        return []
    about, line = amendment.about, amendment.line or "An earlier step is put right."
    facts = {
        "event": about and about.id,
        "taken_back": [event.veiled().text for event in outcome.taken_back if not event.quiet],
        "added": [event.veiled().text for event in outcome.added if not event.quiet],
    }
    told = Event("amended", line, facts, quiet=source == "camera" and amendment.line is None)
    if about:
        veil = about.veil and {"text": line.format(about.veiled().text)}
        told = replace(told, text=line.format(about.text), veil=veil)
    left = outcome.left + outcome.checks
    return [told, *(Event("left_over", text, quiet=source == "camera") for text in left)]
