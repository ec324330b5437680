"""What grows with the size of the input, and what must not grow with time."""

import os
import subprocess
import time
from tempfile import TemporaryDirectory

from figures import write_settings
from program import DOWN, LEFT, RIGHT, UP, Program, environment
from service import Service
from sync_server import SyncServer
from web import page_marker
from words import marker

WEEK_OF_STORIES, WARM_UP_STORIES, BATCH = 7000, 1500, 20


def cost(binary: str, service: Service, *arguments: str) -> str:
    with TemporaryDirectory() as home:
        child = subprocess.Popen([binary, *arguments], env=environment(home, service.environment), stdout=subprocess.PIPE)
        # The peak is read while it runs: what wait4 reports includes this process's, from before the exec.
        peak = 0
        assert child.stdout
        os.set_blocking(child.stdout.fileno(), False)
        while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
            with open(f"/proc/{child.pid}/status") as status:
                peak = next((int(line.split()[1]) for line in status if line.startswith("VmHWM")), peak)
            child.stdout.read()
            time.sleep(0.001)
    child.returncode, usage = ended[1:]
    if child.returncode:
        raise SystemExit(f"newsbell {' '.join(arguments)} failed")
    return f"{(usage.ru_utime + usage.ru_stime) * 1000:6.0f} ms of CPU {peak / 1024:6.1f} MiB"


def scale(binary: str) -> dict[str, str]:
    service, found = Service(round_trip=0), {}
    for count, sentences in ((500, 4), (5000, 4), (500, 40)):
        story = service.post()
        service.discuss(story, count, sentences)
        found[f"{count} comments of {sentences} sentences"] = cost(binary, service, "comments", str(story))
    for count in (500, 5000):
        service.lists["best"] = [service.post() for _ in range(count)]
        found[f"list of {count} stories"] = cost(binary, service, "list", "best", "--limit", str(count))
    return found


def save_soak_settings(home: str, server: SyncServer, turn: int) -> None:
    feeds = (f"subscribe = http://blog{number}.example/feed.xml" for number in range(20))
    write_settings(home, "tabs = news, top, best, ask, show, jobs, web, replies, recap, saved", "user = quillfox",
                   "web-interval = 0.1", f"mute = word{turn}", "on-alert = true", f"sync-folder = {home}/sync",
                   *server.settings, *feeds)


def live_a_while(program: Program, service: Service, server: SyncServer, home: str, turn: int) -> None:
    """Half an hour's arrivals, and by turns each thing that a reader does."""
    if turn % 25 == 10:
        service.is_down = True
        program.type("r")
        program.rest(2)
        service.is_down = False
        program.type("r")
    program.mark()
    story = service.post(BATCH)
    service.discuss(story, 60)
    program.milliseconds_until(marker(story))
    if turn % 5 == 0:
        program.type("c")
        program.milliseconds_until(marker(service.items[story]["kids"][0]))
        program.type(DOWN * 20 + UP * 5 + "q\rg")
    elif turn % 5 == 1:
        program.type(" ")
        program.milliseconds_until(page_marker(story))
        program.type("  qg")
    elif turn % 5 == 2:
        for key in [RIGHT] * 9 + [LEFT] * 9:
            program.type(key)
            program.rest(0.03)
    elif turn % 5 == 3:
        for _ in ("comments", "article", "off"):
            program.type("v")
            program.rest(0.35)
    else:
        service.reply(service.reply(story, story, by="quillfox"), story)
        service.web.edition += 1
        save_soak_settings(home, server, turn)
        server.publish(20)
        for key in "7rgujs1":
            program.type(key)
            program.rest(0.1)
    program.rest(0.3)


def at_rest(program: Program, service: Service) -> dict[str, float]:
    """After a thread long enough to fill the pool of connections, and a pause in which spare threads end."""
    story = service.post()
    service.discuss(story, 350)
    program.rest(2)
    for key, seconds in (("c", 3), ("q", 0.5), ("g", 15)):
        program.type(key)
        program.rest(seconds)
    # The kernel may drop pages of files meanwhile, and so hide a growth of the rest.
    memory = {"resident, MiB": program.mebibytes(), "  not backed by a file, MiB": program.mebibytes("RssAnon")}
    return {name: round(size, 1) for name, size in memory.items()} | program.holdings


def soak(binary: str) -> dict[str, str]:
    service, server, samples = Service(round_trip=0.005), SyncServer(), []
    with TemporaryDirectory() as home:
        os.mkdir(f"{home}/sync")
        save_soak_settings(home, server, 0)
        with Program([binary], home, service.environment) as program:
            program.rest(2)
            for stories in (WARM_UP_STORIES, WEEK_OF_STORIES):
                for turn in range(stories // BATCH):
                    live_a_while(program, service, server, home, turn)
                samples.append(at_rest(program, service))
    return {name: f"{before}, then {samples[1][name]}" for name, before in samples[0].items()}
