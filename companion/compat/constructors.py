"""Released classes that took the whole station, and whose successors take only the parts that they need."""

from contextlib import AbstractContextManager
from types import SimpleNamespace
from typing import Protocol, cast

from companion.app import live_practice
from companion.app.changes import ChangeSignal
from companion.app.maintenance import Maintenance
from companion.app.session import MatchSession
from companion.app.station import Station
from companion.app.table_camera import TableCamera
from companion.match.match import Match
from companion.referee.play import Play


class Keeper(Maintenance):
    """`Maintenance`, made from a station."""

    def __init__(self, station: Station) -> None:
        super().__init__(station.session)


class Host(Protocol):
    """What the released `LivePractice` needed of a station."""

    lookout: TableCamera
    news: ChangeSignal

    def playing(self) -> AbstractContextManager[Play]: ...


class LivePractice(live_practice.LivePractice):
    """The live practice table, made from a `Host`."""

    def __init__(self, host: Host, match: Match) -> None:
        session = SimpleNamespace(playing=host.playing, changes=host.news)
        super().__init__(match, cast(MatchSession, session), host.lookout)
