"""How long a search of a large history takes."""

import itertools
import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from figures import command_milliseconds
from library import open_library
from program import Program
from service import Service
from words import first_word


def measure(binary: str) -> dict[str, float]:
    """From Enter to the results, in 20,000 texts of 1,000 words, of which one in 100 has 30,000 words of comments.

    As in real prose, the nth word is n times rarer than the first.
    """
    service, generator = Service(), random.Random(1)
    words = [first_word(rank).lower()[: 4 + rank % 6] for rank in range(1, 50_001)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def prose(length: int) -> str:
        return " ".join(generator.choices(words, cum_weights=weights, k=length))

    with TemporaryDirectory() as home:
        command_milliseconds([binary, "list", "history"], home, service)
        with open_library(home) as database, database:
            for number in range(10, 20_010):
                texts = (number, prose(1000), None if number % 100 else prose(30_000))
                story = (number, f"hn:{number}")
                database.execute("INSERT INTO states (number, story) VALUES (?, ?)", story)
                database.execute("INSERT INTO items (number, id, title, kept_at) VALUES (?, ?, 'The lighthouse', unixepoch())", story)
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
        return found | {"the file, MiB": Path(home, ".local/share/newsbell/newsbell.db").stat().st_size / 2**20}
