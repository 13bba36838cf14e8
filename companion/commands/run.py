"""`emberwatch run`: serves the tablet's pages, watches the table and turns Vul-Kar."""

import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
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
from companion.system.startup import check_named
from companion.web.events import MOST_STREAMS
from companion.web.shell import MAX_REQUEST_BYTES
from companion.web.site import Site
from hardware.cameras import CameraError
from hardware.controller import ControllerError
from vision.resources import share_one_heap

_SILENT_MS = 30_000  # a tablet that has left the Wi-Fi gives up its event stream after this
_HTTPS_PORT = 8443


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {cause}. Try --host or --port.") from error
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_MS)
    return listener


def _open_on_the_desktop(host: str, port: int, code: str) -> None:
    """At localhost, to which a browser lends its webcam without a certificate."""
    if sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        name = "localhost" if host in ("0.0.0.0", "::") else network.hosts(host)[0]
        threading.Thread(target=webbrowser.open, args=(f"http://{name}:{port}/pair?code={code}",), daemon=True).start()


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
@click.option(
    "--https-port",
    type=click.IntRange(0, 65535),
    help="For a phone as the camera. Without it, 8443 is opened when one is first used.",
)
@click.option("--open", "open_page", is_flag=True, help="Open the page, paired, if this machine has a desktop.")
@data_option
def run(
    camera: str,
    serial: str,
    practice: bool,
    host: str,
    port: int,
    allow_host: list[str],
    data: Path,
    https_port: int | None = None,
    open_page: bool = False,
) -> None:
    """Start the app, and print the address and the pairing code for the tablet."""
    share_one_heap()
    with ExitStack() as held:
        with _naming_faults(data):
            waiting = check_named(camera, serial)
            held.enter_context(instance.claim(data))
            listener = held.enter_context(_listen(host, port))
            chosen = None if camera == "none" else camera
            https = host, (_HTTPS_PORT if port else 0) if https_port is None else https_port
            site = Site(data, chosen, None if serial == "none" else serial, [host, *allow_host], https)
            held.enter_context(closing(site))
            if https_port is not None:
                site.https.open()
            elif site.https.was_used:
                site.https.open_in_background()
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
        urls = instance.announce_listener(data, host, listener.getsockname()[1])
        click.echo(f"Emberwatch is running at {urls[0]}/")
        invite(urls, code := site.pairing.offer_code())
        if open_page:
            _open_on_the_desktop(host, listener.getsockname()[1], code)
        for line in waiting:
            click.echo(line)
        click.echo("Ctrl+C stops it. The game is saved as you play.")
        server.run()
