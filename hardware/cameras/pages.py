"""Finds the addresses in a camera's web page at which its picture may be."""

import re
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

_EMBEDS = {"img": "src", "iframe": "src", "frame": "src", "embed": "src", "video": "src", "source": "src"}
_QUOTED = re.compile(r"""["'`]([^"'`\s<>]+)["'`]""")
# A link is followed only if it is named as a picture is: others may switch something on the camera.
_PICTURE_NAME = re.compile(
    r"(^|/)(video|videofeed|video_feed|stream|mjpe?g|mjpegfeed|snapshot|shot)(\.(cgi|jpe?g))?(\?|$)"
    r"|\.mjpe?g(\?|$)|[?&]action=(stream|snapshot)\b",
    re.IGNORECASE,
)


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.embedded: list[str] = []
        self.mentioned: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value.strip() for name, value in attrs if value}
        if source := values.get(_EMBEDS.get(tag, "")):
            self.embedded.append(source)
        if tag == "meta" and (refresh := re.search(r"url\s*=\s*['\"]?([^'\"]+)", values.get("content", ""), re.I)):
            self.embedded.append(refresh[1])
        self.mentioned += [values[name] for name in ("href", "data-src") if name in values]

    def handle_data(self, data: str) -> None:
        if self.lasttag == "script":
            self.mentioned += _QUOTED.findall(data)


def candidates(html: str, url: str) -> list[str]:
    """What the page embeds, and what its links and scripts name on its own host. Likely names come first."""
    links = _Links()
    links.feed(html)
    found = []
    for link in [*links.embedded, *filter(_PICTURE_NAME.search, links.mentioned)]:
        try:
            target = urlsplit(urljoin(url, link))
        except ValueError:
            continue
        if target.scheme in ("http", "https") and (link in links.embedded or target.hostname == urlsplit(url).hostname):
            found.append(target.geturl())
    return sorted(dict.fromkeys(found), key=lambda link: not _PICTURE_NAME.search(link))
