"""Prints the functions that a reader left in a pane runs, one to a line, for the linker to put side by side."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from figures import first_screen
from program import DOWN, LEFT, RIGHT, UP, Program
from service import Service
from traffic import Traffic

# Long enough for the work that is done once a minute.
SECONDS_WATCHED = 70


def watch_reader(binary: Path, home: str, service: Service, profile: Path) -> None:
    tracer = ["valgrind", "--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no",
              "--separate-recs=1", f"--callgrind-out-file={profile}"]
    traffic = Traffic(service)
    with Program([*tracer, str(binary), "--feed", "top"], home, service.environment) as program:
        program.milliseconds_until(*first_screen(service))
        for key in (DOWN, DOWN, UP, LEFT, RIGHT):
            program.type(key)
            program.rest(2)
        service.post()
        for _ in range(SECONDS_WATCHED // 10):
            traffic.batch()
            program.rest(10)


def functions_run(binary: Path, home: str) -> set[str]:
    """In a first start and in a later one."""
    service = Service()
    profile = Path(home, "profile")
    names: set[str] = set()
    for _ in range(2):
        watch_reader(binary, home, service, profile)
        names.update(re.findall(r"^fn=(.+)$", profile.read_text(), re.MULTILINE))
    return names


def functions_defined(binary: Path) -> set[str]:
    command = ["nm", "--defined-only", "--format=just-symbols", str(binary)]
    return set(subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines())


def main() -> None:
    with TemporaryDirectory() as home:
        binary = Path(home, "newsbell")
        # Valgrind cannot read the debugging information that Swift writes, and needs only the symbols.
        subprocess.run(["strip", "--strip-debug", "-o", str(binary), sys.argv[1]], check=True)
        print("\n".join(sorted(functions_run(binary, home) & functions_defined(binary))))


main()
