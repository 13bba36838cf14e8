"""`emberwatch propose-map`: finds the trails in a photo of a board, and prints them as a map file."""

import sys
from pathlib import Path

import click

from companion.calibration.drawing import scaled
from companion.calibration.mapfile import write_map
from companion.calibration.pictures import read_photo
from companion.calibration.proposing import propose_board
from companion.calibration.record import ISLAND_GAMES
from companion.games.errors import Malformed
from vision.errors import VisionError
from vision.images import Point
from vision.mapping.proposal import NoTrail
from vision.resources import limit_resources

_MOST_TAPS = 3


def _points(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[Point]:
    try:
        return [(float(x), float(y)) for x, y in (text.split(",") for text in given)]
    except ValueError:
        raise click.BadParameter("Give each as two numbers of pixels, such as 640,360.") from None


@click.command("propose-map")
@click.argument("photo", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--corner", "corners", metavar="X,Y", multiple=True, callback=_points, help="A corner of the board. Give all four."
)
@click.option(
    "--space", "spaces", metavar="X,Y", multiple=True, callback=_points, help="The middle of a space. Give up to three."
)
@click.option("--game", type=click.Choice(ISLAND_GAMES), default=ISLAND_GAMES[0], show_default=True)
def propose_map(photo: Path, corners: list[Point], spaces: list[Point], game: str) -> None:
    """Find the spaces, links and slabs in a photo of a board, and print a map file in the photo's pixels."""
    if len(corners) != 4:
        raise click.UsageError(f"Give --corner four times, once for each corner of the board, not {len(corners)}.")
    if len(spaces) > _MOST_TAPS:
        raise click.UsageError(f"Give --space at most {_MOST_TAPS} times, not {len(spaces)}.")
    limit_resources()
    try:
        image, scale = read_photo(photo.read_bytes(), str(photo))
        outline, taps = ([(x * scale, y * scale) for x, y in points] for points in (corners, spaces))
        with click.progressbar(length=100, label="Following the trails", file=sys.stderr) as bar:
            found = propose_board(game, image, outline, taps, lambda share, _: bar.update(round(100 * share) - bar.pos))
    except NoTrail as error:
        raise click.ClickException(f"{error} Draw the map on the calibration page instead.") from error
    except (Malformed, VisionError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot read {photo}: {error.strerror}.") from error
    board = found.board
    kinds = ", ".join(f"{len(tokens)} {kind}" for kind, tokens in found.tokens.items())
    summary = f"{len(board.spaces)} spaces, {len(board.links)} links and {len(board.slabs)} slabs."
    click.echo(f"{summary} Tokens: {kinds}." if kinds else summary, err=True)
    click.echo(write_map(game, scaled(board, 1 / scale), None))
