"""Invented pages and feeds, which the service gives when it is asked as a proxy."""

from email.utils import formatdate
from zlib import crc32

from words import PROSE, first_word, marker

ENTRIES_IN_A_FEED = 30
ARCHIVE_LENGTH = 100


def page_marker(story: int) -> str:
    return marker(-story)


class Web:
    def __init__(self) -> None:
        # Each step gives every feed one new entry.
        self.edition = 0

    def body(self, host: str, path: str) -> str:
        if path == "/archive.xml":
            return self._archive(host)
        return self._feed(host) if path.endswith(".xml") else self._page(int(path.strip("/")))

    def _feed(self, host: str) -> str:
        numbers = range(self.edition + ENTRIES_IN_A_FEED, self.edition, -1)
        entries = "".join(
            f"<item><title>Entry {number} of {host}</title><link>http://{host}/{number}</link>"
            f"<description><![CDATA[{PROSE * 20}]]></description></item>" for number in numbers)
        return f'<rss version="2.0"><channel><title>{host}</title>{entries}</channel></rss>'

    def _archive(self, host: str) -> str:
        """An entry a day, at a time of its own for each host, so that the feeds interleave."""
        entries = "".join(
            f"<item><title>Entry {number} of {host}</title><link>http://{host}/{number}</link>"
            f"<pubDate>{formatdate(1_700_000_000 + number * 86_400 + crc32(host.encode()) % 86_400)}</pubDate>"
            f"<description>{PROSE * 10}</description></item>" for number in range(ARCHIVE_LENGTH, 0, -1))
        return f'<rss version="2.0"><channel><title>{host}</title>{entries}</channel></rss>'

    def _page(self, story: int) -> str:
        """About 100 KB, of which a fifth is the article."""
        menu = "".join(f'<li class="menu-item"><a href="/{number}">Section {number}</a></li>' for number in range(1300))
        text = f"<p>{first_word(-story)} {PROSE * 5}</p>" * 40
        return f"<!doctype html><title>A page</title><nav><ul>{menu}</ul></nav><article>{text}</article>"
