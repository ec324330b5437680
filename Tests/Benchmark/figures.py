"""How fast the reader answers, and what it costs while nothing happens."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from program import DOWN, UP, Program, environment
from service import Service
from traffic import Traffic
from web import page_marker
from words import marker

REPEATS = 7


def first_screen(service: Service) -> list[str]:
    return [marker(story) for story in service.lists["top"][:9]]


def starts(command: list[str], service: Service,
           prepare: Callable[[str], None] = lambda home: None) -> tuple[float, float]:
    """With an empty home, and again with what that run left in it."""
    cold: list[float] = []
    warm: list[float] = []
    for _ in range(REPEATS):
        with TemporaryDirectory() as home:
            prepare(home)
            for times in (cold, warm):
                with Program(command, home, service.environment) as program:
                    times.append(program.milliseconds_until(*first_screen(service)))
                    program.rest(1)
    return median(cold), median(warm)


def key_to_paint(program: Program) -> float:
    times = []
    for key in ([DOWN] * 4 + [UP] * 4) * 5:
        program.rest(0.15)
        program.type(key)
        times.append(program.milliseconds_until())
    return median(times)


def arrival(program: Program, service: Service) -> float:
    program.rest(1.5)
    program.mark()
    return program.milliseconds_until(marker(service.post()))


def first_comment(program: Program, service: Service) -> float:
    """Of a thread that has never been opened."""
    story = service.post()
    service.discuss(story, 350)
    program.type("g")
    program.milliseconds_until(marker(story))
    program.rest(1)
    program.type("c")
    shown = program.milliseconds_until(marker(service.items[story]["kids"][0]))
    program.rest(2)
    program.type("q")
    program.rest(0.2)
    return shown


def article(program: Program, service: Service) -> float:
    story = service.post()
    program.type("g")
    program.milliseconds_until(marker(story))
    program.rest(0.5)
    program.type(" ")
    shown = program.milliseconds_until(page_marker(story))
    program.type("q")
    program.rest(0.2)
    return shown


def alert(binary: str, service: Service) -> float:
    """From a story entering `news` to its alert, while `top` is in front."""
    times = []
    command = [binary, "--feed", "top", "--alert", "by:zebra"]
    with TemporaryDirectory() as home, Program(command, home, service.environment) as program:
        for _ in range(REPEATS):
            program.rest(2)
            program.mark()
            times.append(program.milliseconds_until(marker(service.post(lists=("new",), by="zebra"))))
    return median(times)


def command_milliseconds(command: list[str], home: str, service: Service) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=environment(home, service.environment), check=True, capture_output=True)
    return (time.perf_counter() - start) * 1000


def speed(binary: str, secure: bool) -> dict[str, float]:
    service, command = Service(secure=secure), [binary, "--feed", "top"]
    found = dict(zip(("cold start, ms", "warm start, ms"), starts(command, service)))
    with TemporaryDirectory() as home, Program(command, home, service.environment) as program:
        program.milliseconds_until(*first_screen(service))
        found["key to paint, ms"] = key_to_paint(program)
        found["resident, MiB"] = program.mebibytes()
        found["  not backed by a file, MiB"] = program.mebibytes("RssAnon")
        found["arrival to screen, ms"] = median(arrival(program, service) for _ in range(REPEATS))
        found["first comment, ms"] = median(first_comment(program, service) for _ in range(REPEATS))
        if not secure:
            found["key to a page's article, ms"] = median(article(program, service) for _ in range(REPEATS))
        found["newsbell status, ms"] = median(command_milliseconds([binary, "status"], home, service) for _ in range(REPEATS))
    return found | {"alert from another tab, ms": alert(binary, service)}


def subscriptions(binary: str) -> dict[str, float]:
    """`list web` with 200 feeds of 30 entries, each on a host of its own."""
    service = Service()
    first, again = [], []
    for _ in range(3):
        with TemporaryDirectory() as home:
            write_settings(home, *(f"subscribe = http://blog{number}.example/feed.xml" for number in range(200)))
            first.append(command_milliseconds([binary, "list", "web"], home, service))
            again.append(command_milliseconds([binary, "list", "web"], home, service))
    return {"200 feeds, ms": median(first), "200 unchanged feeds, ms": median(again)}


def write_settings(home: str, *lines: str) -> None:
    Path(home, ".config/newsbell").mkdir(parents=True, exist_ok=True)
    Path(home, ".config/newsbell/config").write_text("\n".join(lines) + "\n")


def running_cost(program: Program, service: Service, seconds: int, traffic: Traffic | None) -> dict[str, float]:
    def totals() -> dict[str, float]:
        return {"CPU, ms/min": program.cpu_milliseconds * 60, "wake-ups a second": program.count_wake_ups(),
                "requests a minute": service.requests * 60, "bodies, KiB/min": service.body_bytes / 1024 * 60}

    program.rest(10)
    before = totals()
    for second in range(seconds):
        if traffic and second % Traffic.BATCH_SECONDS == 0:
            traffic.batch()
        program.rest(1)
        program.count_wake_ups()
    rates = {name: (total - before[name]) / seconds for name, total in totals().items()}
    return rates | {"resident, MiB": program.mebibytes()}


def unattended(binary: str, seconds: int, is_busy: bool) -> dict[str, float]:
    service = Service()
    with TemporaryDirectory() as home, Program([binary, "--feed", "top"], home, service.environment) as program:
        return running_cost(program, service, seconds, Traffic(service) if is_busy else None)


def open_thread(binary: str, seconds: int) -> dict[str, float]:
    """A discussion of 350 comments on a busy site."""
    service = Service()
    story = service.lists["top"][0]
    service.discuss(story, 350)
    with TemporaryDirectory() as home, Program([binary, "--feed", "top"], home, service.environment) as program:
        program.milliseconds_until(*first_screen(service))
        program.type("c")
        found = running_cost(program, service, seconds, Traffic(service))
        times = []
        for _ in range(REPEATS):
            program.rest(2)
            program.mark()
            times.append(program.milliseconds_until(marker(service.reply(story, story))))
        program.type("q")
        program.rest(1)
        before = service.requests
        program.type("c")
        program.rest(3)
        return found | {"reply to screen, ms": median(times), "requests to open it again": float(service.requests - before)}


def newsboat() -> dict[str, float]:
    """The same 500 titles, read from a file, with no refreshing."""
    service = Service()
    stories = (service.items[story] for story in service.lists["top"])
    entries = "".join(f"<item><title>{story['title']}</title><link>{story['url']}</link></item>" for story in stories)

    def prepare(home: str) -> None:
        Path(home, ".newsboat").mkdir()
        Path(home, "feed").write_text(f'<rss version="2.0"><channel><title>top</title>{entries}</channel></rss>')
        Path(home, ".newsboat/urls").write_text(f"file://{home}/feed\n")
        Path(home, ".newsboat/config").write_text("goto-first-unread no\narticle-sort-order guid-desc\nrun-on-startup open\n")
        subprocess.run(["newsboat", "-x", "reload"], env=environment(home, {}), check=True)

    found = {"warm start, ms": starts(["newsboat"], service, prepare)[1]}
    with TemporaryDirectory() as home:
        prepare(home)
        with Program(["newsboat"], home, {}) as program:
            program.milliseconds_until(*first_screen(service))
            found["key to paint, ms"] = key_to_paint(program)
            found["resident, MiB"] = program.mebibytes()
            found["  not backed by a file, MiB"] = program.mebibytes("RssAnon")
    return found
