"""An import hook that keeps released module paths and names working after they have moved.

It lives here because `vision` may import nothing of ours, and `companion` uses it too.
"""

import importlib
import sys
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any


class _Alias(Loader):
    def __init__(self, target: str) -> None:
        self._target = target

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self._target)


class _Renames(MetaPathFinder):
    def __init__(self, table: Mapping[str, str]) -> None:
        self._modules = {old: new for old, new in table.items() if ":" not in old}
        self._names: dict[str, dict[str, str]] = {}
        for old, new in table.items():
            module, _, name = old.partition(":")
            if name:
                self._names.setdefault(module, {})[name] = new

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in self._modules:
            return ModuleSpec(name, _Alias(self._modules[name]))
        spec = PathFinder.find_spec(name, path) if name in self._names else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_extend(module: ModuleType) -> None:
                execute(module)
                _extend(module, self._names[name])

            spec.loader.exec_module = execute_and_extend  # type: ignore[method-assign]
        return spec


def _extend(module: ModuleType, names: Mapping[str, str]) -> None:
    own = vars(module).get("__getattr__")

    def old_name(name: str) -> Any:
        if name not in names:
            if own:
                return own(name)
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        new = names[name]
        return resolve_name(new) if ":" in new else getattr(module, new)

    vars(module)["__getattr__"] = old_name
    for name, adapter in names.items():
        if name.endswith(".*"):
            for member, value in vars(resolve_name(adapter)).items():
                if not member.startswith("_"):
                    setattr(getattr(module, name.removesuffix(".*")), member, value)


def keep(table: Mapping[str, str]) -> None:
    """Installs a table, each of whose rows has one of these forms:

    "old.module": "new.module"
    "new.module:OldName": "NewName", or "other.module:NewName"
    "new.module:Class.*": "adapters.module:Members", whose public members are added to the class
    """
    sys.meta_path.insert(0, _Renames(table))
