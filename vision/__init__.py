"""Pixels to observations."""

from vision._renamed import RENAMED as _RENAMED
from vision._renames import keep as _keep

_keep(_RENAMED)
