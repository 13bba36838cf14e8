"""`emberwatch score`: scores a final tally."""

import json
from typing import BinaryIO

import click

from companion.files import parse_json
from companion.games.errors import Malformed
from companion.games.registry import GAMES


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("file", type=click.File("rb"))
def score(game: str, file: BinaryIO) -> None:
    """Score the final tally in FILE (JSON; - for standard input)."""
    try:
        result = GAMES[game].score(parse_json(file.read(), "The tally"))
    except Malformed as error:
        raise click.ClickException(str(error)) from error
    click.echo(json.dumps({"scores": result["scores"], "winners": result["winners"]}))
