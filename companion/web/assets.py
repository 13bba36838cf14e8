"""Scripts and styles under an address that changes with them, so that a browser fetches each only once."""

import zlib
from pathlib import Path

from flask import Flask, Response, request


def keep_assets_cached(app: Flask) -> None:
    """Templates find the address in `assets`. A page has dozens of modules, and a Pi is slow to vouch for each."""
    files = sorted(path for path in Path(app.static_folder or "").rglob("*") if path.is_file())
    stamp = 0
    for path in files:
        stamp = zlib.crc32(path.read_bytes(), stamp)
    prefix = f"/{stamp:08x}/static"
    app.add_url_rule(f"{prefix}/<path:filename>", endpoint="static")
    app.jinja_env.globals["assets"] = prefix

    @app.after_request
    def cache(response: Response) -> Response:
        if request.path.startswith(prefix) and response.status_code == 200:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response
