"""A program on a 100x32 pseudo-terminal, and what the kernel knows of it."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

DOWN, UP, RIGHT, LEFT = "\x1bOB", "\x1bOA", "\x1bOC", "\x1bOD"


def environment(home: str, extra: dict[str, str]) -> dict[str, str]:
    return {"HOME": home, "PATH": os.environ["PATH"], "TERM": "screen-256color", "LANG": "C.UTF-8", "BROWSER": "true",
            **extra}


class Program:
    def __init__(self, command: list[str], home: str, extra: dict[str, str]) -> None:
        self._terminal, inside = os.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 32, 100, 0, 0))
        self.mark()
        self._child = subprocess.Popen(command, env=environment(home, extra), start_new_session=True,
                                       stdin=inside, stdout=inside, stderr=inside)
        os.close(inside)
        self._proc = Path(f"/proc/{self._child.pid}")
        self._wake_ups: dict[Path, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.terminate()
        self._child.wait()
        os.close(self._terminal)

    def mark(self) -> None:
        """Starts the stopwatch, and forgets what was printed."""
        self._output, self._marked = b"", time.perf_counter()

    def type(self, keys: str) -> None:
        self.mark()
        os.write(self._terminal, keys.encode())

    def milliseconds_until(self, *texts: str) -> float:
        """From the mark until all these texts, or without any just something, have been printed."""
        while not (self._output and all(text.encode() in self._output for text in texts)):
            if not self._read(self._marked + 60):
                raise TimeoutError(f"the program did not print {texts}")
        return (time.perf_counter() - self._marked) * 1000

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while self._read(end):
            self._output = b""

    @property
    def cpu_milliseconds(self) -> float:
        # The process's CPU-time clock, which unlike /proc counts ended threads to the nanosecond.
        return time.clock_gettime_ns(-8 * self._child.pid - 6) / 1e6

    def count_wake_ups(self) -> int:
        """A thread's count ends with it, so this must be called every second or so."""
        for path in self._proc.glob("task/*/schedstat"):
            with suppress(OSError):
                self._wake_ups[path] = int(path.read_text().split()[2])
        return sum(self._wake_ups.values())

    def mebibytes(self, field: str = "VmRSS") -> float:
        kibibytes = re.findall(rf"{field}:\s*(\d+)", (self._proc / "status").read_text())
        return int(kibibytes[0]) / 1024

    @property
    def holdings(self) -> dict[str, int]:
        tasks = list((self._proc / "task").iterdir())
        targets = [os.readlink(path) for path in (self._proc / "fd").iterdir()]
        sockets = sum(target.startswith("socket:") for target in targets)
        return {"sockets": sockets, "other descriptors": len(targets) - sockets, "threads": len(tasks),
                "child processes": sum(len((task / "children").read_text().split()) for task in tasks)}

    def _read(self, deadline: float) -> bool:
        left = deadline - time.perf_counter()
        if left <= 0 or not select.select([self._terminal], [], [], left)[0]:
            return False
        self._output += os.read(self._terminal, 1 << 16)
        return True
