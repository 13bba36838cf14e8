"""Options that several commands share."""

from pathlib import Path

import click
import platformdirs

camera_option = click.option(
    "--camera",
    default="auto",
    show_default=True,
    help="auto, none, pi, an index, a device, a video, a folder or a URL.",
)
serial_option = click.option(
    "--serial", default="auto", show_default=True, help="auto, none, or the controller's port."
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda context, option, folder: (folder or platformdirs.user_data_path("emberwatch")).absolute(),
    help="The folder for matches and calibrations.",
)
