"""`emberwatch run`: serves the tablet's pages, watches the table and turns Vul-Kar."""

import ctypes
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click
from waitress.server import create_server

from companion.catalog import FIRST_GAME
from companion.commands._options import camera_option, data_option, serial_option
from companion.commands.pair import invite
from companion.games.errors import Malformed
from companion.match.log import StorageError
from companion.system import instance, network
from companion.web.events import MOST_STREAMS
from companion.web.shell import MAX_REQUEST_BYTES
from companion.web.site import Site
from hardware.cameras import CameraError, check_camera
from hardware.controller import ControllerError, check_port

_SILENT_MS = 30_000  # a tablet that has left the Wi-Fi gives up its event stream after this
_M_ARENA_MAX = -8


def _share_one_heap() -> None:
    """glibc would spread the server's threads over many heaps, each keeping the most that it ever needed."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {cause}. Try --host or --port.") from error
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_MS)
    return listener


@contextmanager
def _naming_faults(data: Path) -> Iterator[None]:
    try:
        yield
    except (CameraError, ControllerError, Malformed, StorageError, instance.AlreadyRunning) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot use the data folder {data}: {error.strerror}.") from error


@click.command()
@camera_option
@serial_option
@click.option("--practice", is_flag=True, help="Start at the practice table.")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 picks a free one.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name by which tablets reach this machine.")
@data_option
def run(camera: str, serial: str, practice: bool, host: str, port: int, allow_host: list[str], data: Path) -> None:
    """Start the app, and print the address and the pairing code for the tablet."""
    _share_one_heap()
    with ExitStack() as held:
        with _naming_faults(data):
            if camera not in ("auto", "none"):
                check_camera(camera)
            if serial not in ("auto", "none"):
                check_port(serial)
            held.enter_context(instance.claim(data))
            listener = held.enter_context(_listen(host, port))
            chosen = None if camera == "none" else camera
            site = Site(data, chosen, None if serial == "none" else serial, [host, *allow_host])
            held.enter_context(closing(site))
            if practice:
                site.station.session.set_practice(FIRST_GAME)

        def stop(*_: object) -> None:
            site.station.changes.close()  # frees the threads that hold event streams
            sys.exit(0)

        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, stop)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            site,
            sockets=[listener],
            threads=MOST_STREAMS + 8,
            connection_limit=MOST_STREAMS * 7,  # a browser opens up to six
            asyncore_use_poll=True,
            max_request_body_size=MAX_REQUEST_BYTES + 1,  # waitress reads a whole body before the app can refuse it
            max_request_header_size=64 * 1024,
            outbuf_high_watermark=256 * 1024,  # a stream's buffer holds what was sent until it has grown to this
            server_name=host,
            ident="Emberwatch",
        )
        urls = [f"http://{name}:{listener.getsockname()[1]}" for name in network.hosts(host)]
        instance.announce(data, urls)
        click.echo(f"Emberwatch is running at {urls[0]}/")
        invite(urls, site.pairing.offer_code())
        click.echo("Ctrl+C stops it. The game is saved as you play.")
        server.run()
