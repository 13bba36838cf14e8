"""`emberwatch rehearse`: plays a whole game on the practice table, through the camera code."""

import json
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import click

from companion.app import rehearsal
from companion.catalog import CATALOG, find_entry
from companion.games.island.state import IslandState
from companion.vulkar.idol import Idol
from hardware.controller import ControllerError, check_port
from vision.resources import limit_resources

_PATIENCE = 30  # seconds for Vul-Kar to arrive


@click.command()
@click.argument("game", type=click.Choice(list(CATALOG)))
@click.option("--seed", type=int, default=1, show_default=True, help="Picks the players, their moves and the light.")
@click.option("--serial", metavar="PORT", help="Turn Vul-Kar with the controller on this port.")
def rehearse(game: str, seed: int, serial: str | None) -> None:
    """Play a whole game on the practice table, with no browser. The last line is the result, as JSON."""
    limit_resources()
    with ExitStack() as stack:
        idol, shown = None, None
        if serial and serial != "none":
            try:
                check_port(serial)
            except ControllerError as error:
                raise click.ClickException(str(error)) from error
            data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            idol = stack.enter_context(closing(Idol(serial, data, lambda: None, find_entry(game).practice.facings)))

        def follow(state: object, hand: bool) -> None:
            nonlocal shown
            if idol and isinstance(state, IslandState) and not hand and state is not shown:
                shown = state
                state.turn_vulkar(idol)
                # The simulated clock stands still while the real servo turns.
                if not idol.wait(_PATIENCE):
                    raise click.ClickException(f"Vul-Kar did not arrive. {idol.status.message}")

        report = rehearsal.rehearse(game, seed, on_frame=follow)
    for remark in report.remarks:
        click.echo(remark)
    fields = ("finished", "turns", "taps", "doubts", "mismatches", "repairs", "exact", "passed")
    click.echo(json.dumps({name: getattr(report, name) for name in fields}))
    sys.exit(not report.passed)
