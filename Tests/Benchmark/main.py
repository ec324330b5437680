"""Measures newsbell from outside, against an invented Hacker News on loopback."""

import argparse
import shutil
import sys
from collections.abc import Callable, Mapping

import figures
import growth
import library
import moving_in
import search

PARTS: dict[str, Callable[[argparse.Namespace], Mapping[str, float | str]]] = {
    "speed": lambda options: figures.speed(options.binary, secure=False),
    "tls": lambda options: figures.speed(options.binary, secure=True),
    "newsboat": lambda options: figures.newsboat() if shutil.which("newsboat") else {"not installed": ""},
    "idle": lambda options: figures.unattended(options.binary, options.seconds, is_busy=False),
    "busy": lambda options: figures.unattended(options.binary, options.seconds, is_busy=True),
    "thread": lambda options: figures.open_thread(options.binary, options.seconds),
    "feeds": lambda options: figures.subscriptions(options.binary),
    "empty": lambda options: library.measure(options.binary, 0),
    "tenth": lambda options: library.measure(options.binary, 200),
    "large": lambda options: library.measure(options.binary, 2000),
    "moving-in": lambda options: moving_in.measure(options.binary),
    "journal": lambda options: library.journal(),
    "search": lambda options: search.measure(options.binary),
    "scale": lambda options: growth.scale(options.binary),
    "soak": lambda options: growth.soak(options.binary),
}

parser = argparse.ArgumentParser(prog="Tests/Benchmark/run", description=__doc__)
parser.add_argument("binary", help=argparse.SUPPRESS)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="run only these parts")
parser.add_argument("--seconds", "--idle-seconds", type=int, default=300, metavar="N",
                    help="how long idle, busy and thread each run (default: 300)")
options = parser.parse_args()

for part in options.only:
    print(part, flush=True)
    try:
        for name, value in PARTS[part](options).items():
            print(f"  {name:36}{value:.1f}" if isinstance(value, float) else f"  {name:36}{value}", flush=True)
    except TimeoutError as error:
        sys.exit(str(error))
