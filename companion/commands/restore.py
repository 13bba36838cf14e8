"""`emberwatch restore`: puts a backup in place of what is in the data folder."""

from pathlib import Path

import click

from companion.app.backup import finish_restore, prepare_restore
from companion.commands._options import data_option
from companion.games.errors import Malformed
from companion.match.log import StorageError
from companion.system.instance import AlreadyRunning, claim


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Replace the matches, calibrations, decks and settings by those in the backup FILE."""
    try:
        with claim(data):
            finish_restore(data)
            left_out = prepare_restore(data, file)
            kept = finish_restore(data)
    except AlreadyRunning as error:
        raise click.ClickException("Emberwatch is running. Stop it, or restore under Devices and backup.") from error
    except (Malformed, StorageError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot restore {file} into {data}: {error.strerror}.") from error
    for warning in left_out:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Restored. What was there before is kept in {kept}.")
