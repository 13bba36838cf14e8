"""Taking stored matches and decks out of the data folder. One that cannot be read never stops the next game."""

from contextlib import suppress
from pathlib import Path

from companion.app.notices import LONG_NOTICE, Notices
from companion.catalog import find_game
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.log import Log, StorageError, Stored
from companion.match.match import Match
from companion.storage.deck import Deck


def latest(log: Log, notices: Notices, practice: bool) -> Match | None:
    stored = log.latest(practice)
    try:
        return Match(log, stored) if stored else None
    except StorageError as error:
        notices.post("match", f"{error} It is left as it is.", LONG_NOTICE)
        return None


def real_match(log: Log, match: int) -> Stored:
    if not (stored := log.read(match)) or stored.practice:
        raise Malformed(f"There is no stored game {match}.")
    return stored


def carried_over(log: Log, game: str) -> Json:
    """The part of a set-up that comes from the last match of that game."""
    for earlier in [listed for listed in log.matches() if listed.game == game][-1:]:
        with suppress(StorageError):
            return find_game(game).carried_over(Match(log, real_match(log, earlier.id)).state)
    return {}


def deck(data: Path, notices: Notices, game: str) -> Deck:
    try:
        return Deck(find_game(game), data / "decks" / f"{game}.json")
    except Malformed as error:
        advice = "Mend or delete the file, and start Emberwatch again. Until then, new cards are not kept."
        notices.post(f"{game} deck", f"{str(error).removesuffix('.')}. {advice}")
        return Deck(find_game(game))
