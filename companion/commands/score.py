"""`emberwatch score`: scores a final tally."""

import json
from typing import BinaryIO

import click

from companion.catalog import CATALOG, find_entry
from companion.games.errors import Malformed
from companion.storage.files import parse_json


@click.command()
@click.argument("game", type=click.Choice(list(CATALOG)))
@click.argument("file", type=click.File("rb"))
def score(game: str, file: BinaryIO) -> None:
    """Score the final tally in FILE (JSON; - for standard input)."""
    try:
        result = find_entry(game).rules.score(parse_json(file.read(), "The tally"))
    except Malformed as error:
        raise click.ClickException(error.detail or str(error)) from error
    if "tie" in result:
        click.echo(f"{result['tie']['text']} Say so with helipad_order, steps_from_helipad or tie_winners.", err=True)
    click.echo(json.dumps({"scores": result["scores"], "winners": result["winners"]}))
