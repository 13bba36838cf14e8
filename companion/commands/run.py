"""`emberwatch run`: serves the tablet's pages, watches the table and turns Vul-Kar."""

import os
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import click
import platformdirs
import segno
from waitress.server import create_server

from companion import network
from companion.games.errors import Malformed
from companion.lookout import choose_automatically
from companion.match.log import StorageError
from companion.station import FIRST_GAME, Station
from companion.web.app import make_app
from companion.web.events import MOST_STREAMS
from hardware.cameras import CameraError, check_camera
from hardware.controller import ControllerError, check_port


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {cause}. Try --host or --port.") from error


def _open(data: Path, camera: str, serial: str) -> Station:
    try:
        if camera not in ("auto", "none"):
            check_camera(camera)
        if serial not in ("auto", "none"):
            check_port(serial)
        chosen = choose_automatically(data) if camera == "auto" else None if camera == "none" else camera
        return Station(data, chosen, None if serial == "none" else serial)
    except (CameraError, ControllerError, Malformed, StorageError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot use the data folder {data}: {error.strerror}.") from error


def _announce(host: str, port: int) -> None:
    first, *others = [f"http://{name}:{port}/" for name in network.hosts(host)]
    click.echo(f"Emberwatch is running. Open {first} on the tablet." + "".join(f"\nOr try {url}" for url in others))
    segno.make(first).terminal(compact="utf" in sys.stdout.encoding.lower())
    click.echo("Ctrl+C stops it. The game is saved as you play.")


@click.command()
@click.option(
    "--camera",
    default="auto",
    show_default=True,
    help="auto, none, pi, an index, a device, a video, a folder or a URL.",
)
@click.option("--serial", default="auto", show_default=True, help="auto, none, or the controller's port.")
@click.option("--practice", is_flag=True, help="Start at the practice table.")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 picks a free one.")
@click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), help="The folder for matches and calibrations."
)
def run(camera: str, serial: str, practice: bool, host: str, port: int, data: Path | None) -> None:
    """Start the app, and print the address for the tablet."""
    folder = data or platformdirs.user_data_path("emberwatch")
    with _listen(host, port) as listener, closing(_open(folder.absolute(), camera, serial)) as station:

        def stop(*_: object) -> None:
            station.news.close()  # frees the threads that hold event streams
            sys.exit(0)

        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, stop)
        if practice:
            station.set_practice(FIRST_GAME)
        server = create_server(make_app(station), sockets=[listener], threads=MOST_STREAMS + 8, ident="Emberwatch")
        _announce(host, listener.getsockname()[1])
        server.run()
