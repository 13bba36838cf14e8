"""An exact copy of a folder, to go back to."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

_NOT_OURS = shutil.ignore_patterns("lost+found")


class Snapshot:
    """Copies `folder` to `copy`. A file that `is_never_rewritten` is hard-linked, which takes no time or room."""

    def __init__(self, folder: Path, copy: Path, is_never_rewritten: Callable[[str], bool]) -> None:
        self._folder, self.copy, self._is_never_rewritten = folder, copy, is_never_rewritten
        self.discard()
        shutil.copytree(folder, copy, symlinks=True, ignore=_NOT_OURS, copy_function=self._link_or_copy)

    def restore(self) -> None:
        """The folder itself stays, as it may be a mount point. So does the copy, until `discard`."""
        for path in self._folder.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)  # lost+found is root's
            else:
                path.unlink()
        shutil.copytree(self.copy, self._folder, symlinks=True, copy_function=self._link_or_copy, dirs_exist_ok=True)

    def discard(self) -> None:
        shutil.rmtree(self.copy, ignore_errors=True)

    def _link_or_copy(self, source: str, target: str) -> None:
        if self._is_never_rewritten(source):
            try:
                return os.link(source, target)
            except OSError:  # another file system
                pass
        shutil.copy2(source, target)
        return None
