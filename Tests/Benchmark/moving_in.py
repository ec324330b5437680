"""How long it takes to bring in what another reader or a server has."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from figures import command_milliseconds, write_settings
from service import Service
from sync_server import SyncServer
from words import PROSE

FEEDS, ENTRIES_IN_A_FEED, SERVER_ENTRIES = 500, 200, 20_000


def write_newsboat_folder(folder: Path) -> None:
    feeds = [f"http://blog{number}.example/feed.xml" for number in range(FEEDS)]
    folder.mkdir()
    (folder / "urls").write_text("\n".join(feeds))
    with closing(sqlite3.connect(folder / "cache.db")) as cache, cache:
        cache.executescript("""
            CREATE TABLE rss_feed (rssurl PRIMARY KEY, title);
            CREATE TABLE rss_item (id INTEGER PRIMARY KEY, feedurl, guid, title, url, pubDate, content, unread,
                author, base, enclosure_url, enclosure_type, flags, deleted DEFAULT 0);
            CREATE INDEX idx_feedurl ON rss_item (feedurl);""")
        cache.executemany(
            "INSERT INTO rss_item (feedurl, guid, title, url, pubDate, content, unread) VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((feed, f"{feed}?{number}", f"Entry {number}", f"{feed}?{number}", 1_700_000_000 + number * 86_400,
              f"<p>{PROSE * 10}</p>", number % 2) for feed in feeds for number in range(ENTRIES_IN_A_FEED)))


def measure(binary: str) -> dict[str, float]:
    service, server, found = Service(round_trip=0), SyncServer(), {}
    with TemporaryDirectory() as home:
        write_newsboat_folder(Path(home, ".newsboat"))
        command = [binary, "import", f"{home}/.newsboat"]
        found["import of 100,000 entries, ms"] = command_milliseconds(command, home, service)

    server.publish(SERVER_ENTRIES)
    with TemporaryDirectory() as home:
        write_settings(home, *server.settings)
        for name in ("first sync of 20,000 entries, ms", "  with nothing new, ms"):
            found[name] = command_milliseconds([binary, "sync"], home, service)
    return found
