"""Scripts and styles under an address that changes with them, so that a browser fetches each only once."""

import posixpath
import re
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from flask import Flask, Response, request

_IMPORT = re.compile(rb'^(?:import|export|\}) ?[^"\n]*?(?:from )?"(\.[^"]+\.js)";$', re.MULTILINE)


def keep_assets_cached(app: Flask) -> None:
    """Templates find the address in `assets`. A page has dozens of modules, and a Pi is slow to vouch for each.

    `modules(*scripts)` lists all that those import, so that a page can ask for them at once, not level by level.
    """
    folder = Path(app.static_folder or "")
    stamp, imports = 0, {}
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        stamp = zlib.crc32(text := path.read_bytes(), stamp)
        if path.suffix == ".js":
            imports[path.relative_to(folder).as_posix()] = [name.decode() for name in _IMPORT.findall(text)]
    prefix = f"/{stamp:08x}/static"
    app.add_url_rule(f"{prefix}/<path:filename>", endpoint="static")
    app.jinja_env.globals.update(assets=prefix, modules=partial(_modules, imports))

    @app.after_request
    def cache(response: Response) -> Response:
        if request.path.startswith(prefix) and response.status_code == 200:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def _modules(imports: Mapping[str, list[str]], *scripts: str) -> list[str]:
    found = [script for script in scripts if script in imports]
    for script in found:  # it grows
        for relative in imports.get(script, ()):
            if (name := posixpath.normpath(posixpath.join(script, "..", relative))) not in found:
                found.append(name)
    return found
