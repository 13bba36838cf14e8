"""Puts a damaged calibration back in use, as far as its whole files allow. Nothing is deleted."""

from pathlib import Path

from companion.calibration import saves
from companion.games.errors import Malformed
from companion.storage.files import set_aside, unused_name


def repair(home: Path, title: str) -> str | None:
    """`home` is one game's folder. Gives what was wrong and what was done, or None if all was well."""
    if not (home / saves.POINTER_FILE).exists():
        return None
    damaged: list[Path] = []
    try:
        wanted: int | None = saves.in_use(home)
    except saves.Newer:
        return None  # loading it says so, and a newer Emberwatch can still read it
    except Malformed:
        wanted = None
        damaged.append(home / saves.POINTER_FILE)
        set_aside(home / saves.POINTER_FILE)
    found = saves.numbered(home)
    if wanted and wanted not in found:
        damaged.append(home / f"save-{wanted}")
    number = next((n for n in sorted(found, reverse=True) if n <= (wanted or n) and _mend(found[n], damaged)), None)
    if not damaged:
        return None
    if number:
        saves.put_in_use(home, number)
    else:
        (home / saves.POINTER_FILE).unlink(missing_ok=True)
    names = " and ".join(str(path.relative_to(home.parent.parent)) for path in damaged)
    outcome = "It was mended." if number == (wanted or max(found, default=0)) else "The save before it is in use."
    return f"The calibration of {title} was damaged, in {names}. {outcome if number else 'Set that game up again.'}"


def _mend(folder: Path, damaged: list[Path]) -> bool:
    """Whether the save can be used. If not, it is moved to where no later save deletes it."""
    try:
        record = saves.read_record(folder)
    except saves.BrokenFile as error:
        damaged.append(error.path)
        set_aside(folder)
        return False
    for name, model in saves.derived_from(record).items():
        try:
            saves.read_file(type(model), folder / name)
        except saves.BrokenFile:
            damaged.append(folder / name)
            if (folder / name).exists():
                (folder / name).replace(unused_name(folder.parent / name, "damaged"))
            saves.write_file(folder / name, model)
    return True
