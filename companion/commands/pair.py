"""`emberwatch pair`: prints a code for a new tablet, while Emberwatch runs elsewhere."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import click
import segno

from companion.commands._options import data_option
from companion.games.errors import Malformed
from companion.system import wifi
from companion.system.instance import running_at
from companion.system.pairing import CODE_SECONDS, console_code


def invite(urls: list[str], code: str) -> None:
    link = f"{urls[0]}/pair?code={code}"
    click.echo(f"To pair a device, scan this or open {link}")
    segno.make(link).terminal(compact="utf" in sys.stdout.encoding.lower())
    click.echo(f"Or open {' or '.join(f'{url}/' for url in urls)} and type the code {code[:3]} {code[3:]}.")
    click.echo(f"It is good for {CODE_SECONDS // 60} minutes. `emberwatch pair` prints a new one.")


@click.command()
@data_option
@click.option("--wait", type=click.FloatRange(0), default=0, help="Seconds to wait for Emberwatch to start.")
def pair(data: Path, wait: float) -> None:
    """Print a code that pairs a tablet with the running Emberwatch."""
    deadline = time.monotonic() + wait
    try:
        while not (urls := running_at(data)) and time.monotonic() < deadline:
            time.sleep(0.2)
        if urls is None:
            raise click.ClickException(
                f"Emberwatch is not running on {data}. Start it, or name its folder with --data."
            )
        code = console_code(data)
    except OSError as error:
        raise click.ClickException(f"Cannot use the data folder {data}: {error.strerror}.") from error
    if urls:
        invite(urls, code)
    else:
        click.echo(f"Emberwatch is still starting. Its code will be {code[:3]} {code[3:]}.")
    with suppress(Malformed):  # there is no NetworkManager
        if hotspot := wifi.saved_hotspot():
            click.echo(f"Away from known networks, join the Wi-Fi {hotspot.name} with the password {hotspot.password}.")
