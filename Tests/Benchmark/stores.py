"""What a large store costs."""

import itertools
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from figures import command_milliseconds, first_screen, key_to_paint
from program import DOWN, Program
from service import Service
from words import PROSE, first_word

REPEATS = 15
STORY_COLUMNS = "id, title, url, author, time, replies, poll_options, html"


def open_file(home: str, name: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(Path(home, ".local/share/newsbell", name)))


def story_row(number: int) -> tuple[object, ...]:
    text = PROSE * 10 if number % 5 == 0 else None
    return (f"hn:{number}", f"{first_word(number)} and the lighthouse", f"http://pages.example/{number}", "oxbow", 0, "", "", text)


def make_store(binary: str, home: str, service: Service) -> None:
    with Program([binary, "--feed", "top"], home, service.environment) as program:
        program.milliseconds_until(*first_screen(service))
        program.rest(1)
        program.type("u")
        program.rest(1)


def add_a_year(home: str) -> None:
    """Ten times a usual month: 10,000 stories read, 3,000 hidden, 1,000 saved and 3,000 discussions visited."""
    now = time.time()
    with open_file(home, "newsbell.db") as database, database:
        for number in range(1, 10_001):
            # A link's key has 14 characters, as the reader writes it. A longer one would take more memory.
            for story in (f"hn:{number}", f"link:{first_word(number).lower()}"):
                database.execute("INSERT INTO read_stories VALUES (?, 5, ?)", (story, now - number * 1000))
        for number in range(1, 3001):
            database.execute("INSERT INTO hidden_stories VALUES (?, ?)", (f"hn:{20_000 + number}", now))
            database.execute("INSERT INTO visits (id, visited_at, newest_seen) VALUES (?, ?, 1)", (number, now))
        for number in range(1, 1001):
            database.execute("INSERT INTO saved_stories VALUES (?, ?)", (f"hn:{number}", now - number * 30_000))
            database.execute(f"INSERT INTO kept_stories ({STORY_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", story_row(number))
        for number in range(1, 501):
            database.execute("INSERT OR IGNORE INTO recap_entries VALUES (?, ?, 9)", (f"hn:{30_000 + number}", now - 9000))
    with open_file(home, "cache.db") as database, database:
        rows = (story_row(30_000 + number) for number in range(1, 501))
        database.executemany(f"INSERT INTO stories ({STORY_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def year(binary: str) -> dict[str, str]:
    service = Service()
    command = [binary, "--feed", "top"]
    with TemporaryDirectory() as fresh, TemporaryDirectory() as old:
        make_store(binary, fresh, service)
        shutil.copytree(fresh, old, dirs_exist_ok=True)
        add_a_year(old)
        found: dict[str, dict[str, list[float]]] = {}

        def note(name: str, home: str, value: float) -> None:
            found.setdefault(name, {fresh: [], old: []})[home].append(value)

        for home in (fresh, old):
            with Program(command, home, service.environment) as program:
                program.rest(7)
        for _, home in itertools.product(range(REPEATS), (fresh, old)):
            with Program(command, home, service.environment) as program:
                note("warm start, ms", home, program.milliseconds_until(*first_screen(service)))
            note("newsbell status, ms", home, command_milliseconds([binary, "status"], home, service))
        for home in (fresh, old):
            with Program(command, home, service.environment) as program:
                program.rest(1)
                note("key to paint, ms", home, key_to_paint(program))
                note("resident, MiB", home, program.mebibytes())
                program.type("\r")
                program.rest(1)
                note("  with a story opened, MiB", home, program.mebibytes())
                for keys in ("x", "s", DOWN + "\r") * 5:
                    program.type(keys)
                    program.rest(0.5)
                note("  after 15 more marks, MiB", home, program.mebibytes())
        return {name: f"{median(values[fresh]):.1f} fresh, {median(values[old]):.1f} after a year" for name, values in found.items()}


def search(binary: str) -> dict[str, float]:
    """From Enter to the results, in 20,000 texts of 1,000 words, of which one in 100 has 30,000 words of comments.

    As in real prose, the nth word is n times rarer than the first.
    """
    service, generator = Service(), random.Random(1)
    words = [first_word(rank).lower()[: 4 + rank % 6] for rank in range(1, 50_001)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def prose(length: int) -> str:
        return " ".join(generator.choices(words, cum_weights=weights, k=length))

    with TemporaryDirectory() as home:
        make_store(binary, home, service)
        with open_file(home, "memory.db") as database, database:
            for number in range(10, 20_010):
                texts = (number, prose(1000), None if number % 100 else prose(30_000))
                database.execute(f"INSERT INTO stories ({STORY_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", story_row(number))
                database.execute("INSERT INTO entries (number, story, kept_at) VALUES (?, ?, unixepoch())", (number, f"hn:{number}"))
                database.execute("INSERT INTO texts (number, title, article, comments) VALUES (?, 'The lighthouse', ?, ?)", texts)

        def answer(query: str) -> float:
            with Program([binary], home, service.environment) as program:
                program.rest(0.5)
                program.type(f":open local:{query}")
                program.rest(0.1)
                program.type("\r")
                return program.milliseconds_until("lighthouse")

        queries = {"a rare word, ms": words[20_000], "two usual words, ms": f"{words[300]} {words[500]}",
                   "the commonest word, ms": words[0], "the three commonest, ms": " ".join(words[:3]),
                   "the six commonest, ms": " ".join(words[:6]),
                   "a rare word with those three, ms": " ".join([words[20_000], *words[:3]])}
        found = {name: median(answer(query) for _ in range(5)) for name, query in queries.items()}
        return found | {"the file, MiB": Path(home, ".local/share/newsbell/memory.db").stat().st_size / 2**20}
