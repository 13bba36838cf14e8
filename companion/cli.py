"""The `emberwatch` command."""

import gc
import importlib
import os
import pkgutil

import click

from companion import commands

# Our matrices are small, so more threads only spin. It must be set before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class _Commands(click.Group):
    """Imports a command only when it is called: `score` should not wait for OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return [name.replace("_", "-") for name in names if not name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = cmd_name.replace("-", "_")
        gc.disable()  # imports make little garbage, and searching for it took a tenth of the start
        try:
            command: click.Command = getattr(importlib.import_module(f"{commands.__name__}.{name}"), name)
        finally:
            gc.freeze()
            gc.enable()
        return command


def _show_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from companion.system.version import version

        click.echo(f"emberwatch, version {version()}")
        context.exit()


@click.group(cls=_Commands)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
def main() -> None:
    """A companion for Fireball Island that watches the real table."""
