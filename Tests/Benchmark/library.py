"""What a large library costs, beside an empty one and beside newsboat."""

import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from figures import command_milliseconds, first_screen, key_to_paint, write_settings
from program import DOWN, UP, Program, environment
from service import Service
from web import ARCHIVE_LENGTH

REPEATS = 15
Figures = dict[str, float]


def open_library(home: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(Path(home, ".local/share/newsbell/newsbell.db"), timeout=10))


def addresses(count: int) -> list[str]:
    return [f"http://blog{number}.example/archive.xml" for number in range(count)]


def first_load(binary: str, home: str, service: Service) -> Figures:
    """Loads every feed, while another process keeps marking a story."""
    start = time.perf_counter()
    marks: list[float] = []
    with subprocess.Popen([binary, "list", "web"], env=environment(home, service.environment), stdout=subprocess.DEVNULL) as load:
        while load.poll() is None:
            marks.append(command_milliseconds([binary, "mark", str(service.lists["top"][0]), "read"], home, service))
            time.sleep(0.2)
    return {"first load, ms": (time.perf_counter() - start) * 1000, "  slowest `mark` meanwhile, ms": max(marks)}


def starts(command: list[str], home: str, service: Service, *texts: str, repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        with Program(command, home, service.environment) as program:
            times.append(program.milliseconds_until(*texts))
            program.rest(0.3)
    return median(times)


def other_process(binary: str, program: Program, home: str, service: Service) -> Figures:
    """Another process marks the first row read, which `hide-read` then takes off the screen."""
    delays, costs = [], []
    for _ in range(7):
        with open_library(home) as database:
            query = "SELECT substr(story, 5) FROM states WHERE feed AND NOT is_read ORDER BY time DESC, number DESC LIMIT 1"
            key = database.execute(query).fetchone()[0]
        program.rest(1)
        before = program.cpu_milliseconds
        program.mark()
        command_milliseconds([binary, "mark", key, "read"], home, service)
        delays.append(program.milliseconds_until("ntry"))
        program.rest(0.5)
        costs.append(program.cpu_milliseconds - before)
    return {"another process's mark shows, ms": median(delays), "  CPU for it, ms": median(costs)}


def mark_everything(program: Program, home: str) -> Figures:
    """`R`, and then keys until no entry is unread."""
    start = time.perf_counter()
    keys: list[float] = []
    program.type("R")
    with open_library(home) as database:
        while database.execute("SELECT 1 FROM states WHERE feed IS NOT NULL AND NOT is_read").fetchone():
            program.rest(0.03)
            program.type(DOWN if len(keys) % 2 else UP)
            keys.append(program.milliseconds_until())
    return {"`R` on everything, ms": (time.perf_counter() - start) * 1000, "  slowest key meanwhile, ms": max(keys)}


def tree_keys(program: Program) -> Figures:
    """The tree of subscriptions. Each change is undone, so that the library stays as it was."""
    program.type("W")
    found = {"`W`, until the tree is filled, ms": program.milliseconds_until("blog")}
    kinds = {"move": [DOWN, "n"], "find": ["/", "b", "7", "\r"], "mark and undo": ["R", "U"], "remove and undo": ["d", "U"]}
    for kind, keys in kinds.items():
        slowest = []
        for _ in range(7):
            times = []
            for key in keys:
                program.rest(0.5)
                program.type(key)
                times.append(program.milliseconds_until())
            slowest.append(max(times))
        found[f"  {kind}: slowest key, ms"] = median(slowest)
    return found


def with_entries(binary: str, service: Service, feed_count: int) -> Figures:
    web, total = [binary, "--feed", "web"], f"/{feed_count * ARCHIVE_LENGTH}"
    with TemporaryDirectory() as home:
        write_settings(home, *(f"subscribe = {address}" for address in addresses(feed_count)))
        found = first_load(binary, home, service)
        with open_library(home) as database, database:
            database.execute("UPDATE states SET is_read = 1, read_at = unixepoch() WHERE is_entry AND number % 2")
        # This run fills the cache, and does the day's pruning.
        with Program([binary, "--feed", "top"], home, service.environment) as program:
            program.rest(8)
        found["start on top, ms"] = starts([binary, "--feed", "top"], home, service, *first_screen(service))
        found["start on web, ms"] = starts(web, home, service, "Entry")
        found["  until all is counted, ms"] = starts(web, home, service, total)
        found["newsbell status, ms"] = median(command_milliseconds([binary, "status"], home, service) for _ in range(REPEATS))
        with Program(web, home, service.environment) as program:
            program.rest(1)
            found["key to paint, ms"] = key_to_paint(program)
            found["private memory, MiB"] = program.mebibytes("RssAnon")
            program.type("G")
            found["to the last row, ms"] = program.milliseconds_until(total[1:])
            program.rest(1)
            found |= tree_keys(program)
        with Program([*web, "--hide-read", "on"], home, service.environment) as program:
            found |= other_process(binary, program, home, service)
        with Program(web, home, service.environment) as program:
            program.rest(1)
            program.type(DOWN)
            found |= mark_everything(program, home)
        return found | {"the file, MiB": Path(home, ".local/share/newsbell/newsbell.db").stat().st_size / 2**20}


def empty(binary: str, service: Service) -> Figures:
    command = [binary, "--feed", "top"]
    with TemporaryDirectory() as home:
        with Program(command, home, service.environment) as program:
            program.rest(2)
        found = {"start on top, ms": starts(command, home, service, *first_screen(service))}
        found["newsbell status, ms"] = median(command_milliseconds([binary, "status"], home, service) for _ in range(REPEATS))
        with Program(command, home, service.environment) as program:
            program.rest(1)
            return found | {"key to paint, ms": key_to_paint(program), "private memory, MiB": program.mebibytes("RssAnon")}


def newsboat(service: Service, feed_count: int) -> Figures:
    """The same feeds. newsboat starts on its list of feeds, with their unread counts."""
    with TemporaryDirectory() as home:
        Path(home, ".newsboat").mkdir()
        Path(home, ".newsboat/urls").write_text("\n".join(addresses(feed_count)) + "\n")
        Path(home, ".newsboat/config").write_text(f"use-proxy yes\nproxy {service.url}\nreload-threads 16\n")
        found = {"first load, ms": command_milliseconds(["newsboat", "-x", "reload"], home, service)}
        with closing(sqlite3.connect(Path(home, ".newsboat/cache.db"))) as database, database:
            database.execute("UPDATE rss_item SET unread = 0 WHERE id % 2")
        found["start, ms"] = starts(["newsboat"], home, service, "blog1.example", repeats=3)
        with Program(["newsboat"], home, service.environment) as program:
            program.milliseconds_until("blog1.example")
            return found | {"key to paint, ms": key_to_paint(program), "private memory, MiB": program.mebibytes("RssAnon")}


def measure(binary: str, feed_count: int) -> Figures:
    service = Service()
    if not feed_count:
        return empty(binary, service)
    found = with_entries(binary, service, feed_count)
    # With thousands of feeds, each of newsboat's starts takes minutes.
    if shutil.which("newsboat") and feed_count < 1000:
        found |= {f"newsboat: {name}": value for name, value in newsboat(service, feed_count).items()}
    return found


def journal() -> Figures:
    """One small durable commit under each of SQLite's two journals, on this disk."""
    found = {}
    for mode, waiting in (("DELETE", "EXTRA"), ("WAL", "FULL")):
        with TemporaryDirectory() as folder, closing(sqlite3.connect(Path(folder, "marks.db"), isolation_level=None)) as database:
            database.executescript(f"PRAGMA journal_mode = {mode}; PRAGMA synchronous = {waiting}; CREATE TABLE marks (story)")
            start = time.perf_counter()
            for story in range(500):
                database.execute("INSERT INTO marks VALUES (?)", (story,))
            found[f"a commit with {mode}, ms"] = (time.perf_counter() - start) * 2
    return found
