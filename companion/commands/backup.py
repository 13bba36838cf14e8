"""`emberwatch backup`: writes everything worth keeping to one file."""

from contextlib import suppress
from pathlib import Path

import click

from companion.app.backup import write_backup
from companion.commands._options import data_option
from companion.games.errors import Malformed
from companion.match.log import StorageError
from companion.storage.files import put_in_place


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
@click.option("--replays/--no-replays", default=True, show_default=True, help="Replays are most of a backup's size.")
def backup(file: Path, data: Path, replays: bool) -> None:
    """Write the matches, calibrations, decks and settings to FILE, a zip file. Emberwatch may be running."""
    draft = file.with_name(f".{file.name}.new")
    try:
        with draft.open("wb") as target:
            warnings = write_backup(data, target, replays)
        put_in_place(draft, file)
    except (Malformed, StorageError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        doing = f"read {error.filename}" if error.filename and Path(error.filename) != draft else f"write {file}"
        raise click.ClickException(f"Cannot {doing}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Wrote {file}, {file.stat().st_size / 2**20:.1f} MB.")
