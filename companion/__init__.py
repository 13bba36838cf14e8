"""The companion: rules, match log, referee, practice table, web pages and command line."""

from companion.compat.renamed import RENAMED as _RENAMED
from vision._renames import keep as _keep

_keep(_RENAMED)
