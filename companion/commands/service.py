"""`emberwatch service`: makes Emberwatch start at boot."""

import os
import pwd
import re
import tempfile
from pathlib import Path

import click

from companion.games.errors import Malformed
from companion.system import service as machine_service

ROOT = Path("/")


def _as_root(*command: str | Path) -> None:
    try:
        machine_service.as_root(*command)
    except Malformed as error:
        raise click.ClickException(str(error)) from error


def _user(name: str | None) -> str:
    name = name or (os.environ.get("SUDO_USER") if os.geteuid() == 0 else None)
    try:
        account = pwd.getpwnam(name) if name else pwd.getpwuid(os.geteuid())
    except KeyError:
        raise click.ClickException(f"There is no user {name}.") from None
    if account.pw_uid == 0:
        raise click.ClickException("The service must not run as root. Name an ordinary user with --user.")
    if not re.fullmatch(r"[\w.-]+", account.pw_name):
        raise click.ClickException(f"systemd does not take the user name {account.pw_name}.")
    return account.pw_name


def _checked(options: tuple[str, ...]) -> list[str]:
    """A slip is named now, rather than in the journal at every boot. The service starts in another folder."""
    from companion.commands.run import run  # slow, as it loads OpenCV

    given = run.make_context("emberwatch run", list(options)).params
    paths = [given[name] for name in ("camera", "serial") if given[name] not in ("auto", "none", "pi")]
    if near := [path for path in paths if Path(path).exists() and not Path(path).is_absolute()]:
        raise click.ClickException(f"Give the whole path of {near[0]}, from /.")
    moved = any(option.partition("=")[0] == "--data" for option in options)
    return [*options, *(["--data", str(given["data"])] if moved and str(given["data"]) not in options else [])]


@click.command()
@click.option("--user", help="Whom it runs as.  [default: you]")
@click.option("--print", "only_print", is_flag=True, help="Print the unit, and change nothing.")
@click.option("--remove", is_flag=True, help="Stop and remove the service. Games and calibrations stay.")
@click.argument("run_options", nargs=-1)
def service(user: str | None, only_print: bool, remove: bool, run_options: tuple[str, ...]) -> None:
    """Install and start a systemd service. Options for `emberwatch run` go after `--`."""
    if remove:
        if not (ROOT / machine_service.UNIT).exists():
            raise click.ClickException("The service is not installed.")
        _as_root("systemctl", "disable", "--now", machine_service.UNIT.name)
        _as_root("rm", "-f", *(ROOT / path for path in machine_service.INSTALLED))
        _as_root("systemctl", "daemon-reload")
        click.echo("The service is removed.")
        return
    try:
        files = machine_service.files(_user(user), _checked(run_options))
    except Malformed as error:
        raise click.ClickException(str(error)) from error
    if only_print:
        click.echo(files[machine_service.UNIT], nl=False)
        return
    if not (ROOT / "run/systemd/system").is_dir():
        raise click.ClickException("This machine was not started by systemd. --print shows the unit.")
    for path, text in files.items():
        with tempfile.NamedTemporaryFile("w") as draft:
            print(text, end="", file=draft, flush=True)
            _as_root("install", "-D", "-m", "644", draft.name, ROOT / path)
    _as_root("systemctl", "daemon-reload")
    _as_root("systemctl", "enable", machine_service.UNIT.name)
    _as_root("systemctl", "restart", machine_service.UNIT.name)
    click.echo("Emberwatch now starts at boot. `journalctl -u emberwatch` shows what it says.")
