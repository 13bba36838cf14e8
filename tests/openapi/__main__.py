"""Writes docs/openapi.json from the routes: python -m tests.openapi"""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from companion.web.site import Site
from tests.openapi.describe import FILE, describe

with tempfile.TemporaryDirectory() as data, closing(Site(Path(data))) as site:
    FILE.write_text(json.dumps(describe(site.app), indent=1, ensure_ascii=False) + "\n")
