"""`emberwatch flash`: puts the Vul-Kar sketch on an Arduino."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import click

from hardware.controller import ControllerError, check_port, firmware
from hardware.controller.connection import Connection
from hardware.controller.ports import Search, unserved_boards


def _only_board() -> str:
    ports = Search("auto").ports()
    if not ports:
        others = " ".join(unserved_boards().values())
        raise ControllerError(others or "No Uno or Nano was found. Plug it in, or name its port with --serial.")
    if len(ports) > 1:
        raise ControllerError(f"There are boards on {' and '.join(ports)}. Name one with --serial.")
    # Other things have the same USB chips, and would lose their program.
    click.confirm(f"Replace the program of the board on {ports[0]}?", abort=True)
    return ports[0]


@click.command()
@click.option("--serial", default="auto", show_default=True, help="auto, or the board's port.")
@click.option(
    "--board",
    type=click.Choice(list(firmware.BOARDS), case_sensitive=False),
    default="auto",
    show_default=True,
    help="nano-old is a Nano with the old bootloader. auto tries both bootloaders.",
)
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Only build, and save the hex file here.")
def flash(serial: str, board: str, save: Path | None) -> None:
    """Build the controller's firmware, upload it, and check that it answers."""
    try:
        if not save:
            check_port(serial)
            serial = _only_board() if serial == "auto" else serial
            if unserved := unserved_boards().get(str(Path(serial).resolve())):
                raise ControllerError(unserved)
            Connection(serial).close()  # avrdude would talk across whoever holds the port
        with tempfile.TemporaryDirectory() as folder:
            click.echo("Building the sketch.")
            program = firmware.build(Path(folder))
            if save:
                shutil.copyfile(program, save)
                click.echo(f"Saved {save}. It suits the Uno and both kinds of Nano.")
                return
            click.echo(f"Uploading it to {serial}.")
            baud = firmware.upload(program, serial, board)
        with closing(Connection(serial)) as connection:
            connection.greet()
    except ControllerError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from error
    click.echo(
        f"Uploaded at {baud} baud, and the controller answers. If Emberwatch is running, plug the board in anew."
    )
