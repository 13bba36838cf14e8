"""`emberwatch update`: installs a newer version from where this one came."""

import signal
from contextlib import suppress
from pathlib import Path

import click

from companion.app.update import Update
from companion.commands._options import data_option
from companion.games.errors import Malformed
from companion.system import releases, service
from companion.system.version import origin, version


def _data_of(options: list[str]) -> Path:
    reader = click.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
    folder: Path = reader(data_option(lambda data: None)).make_context("run", list(options)).params["data"]
    return folder


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt


@click.command()
@click.argument("source", required=False, type=click.Path(exists=True, path_type=Path))
@data_option
@click.option("--check", is_flag=True, help="Only say whether there is a newer version.")
def update(source: Path | None, data: Path, check: bool) -> None:
    """Back up, and install a newer version. If that does not start, go back.

    It comes from the git clone, or the folder of wheels, that this one came from, or from SOURCE: a folder or a wheel.
    """
    before = version()
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # losing the SSH connection must not leave it half done
    signal.signal(signal.SIGTERM, _interrupt)
    try:
        release = releases.named(source) if source else releases.newer_than(origin())
        if release is None:
            click.echo(f"Emberwatch {before} is the newest.")
        elif check:
            click.echo(f"This is {before}. `emberwatch update` would install {release.target}.")
        else:
            options = service.installed_options()
            Update(data if options is None else _data_of(options), options, _say).install(release)
            _say(f"Updated from {before} to {releases.run(service.program(), '--version').partition('version ')[2]}.")
    except Malformed as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"The update was given up: {error}") from error


def _say(line: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        click.echo(line)
