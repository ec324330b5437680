"""The servers that the test starts on loopback: a site with feeds, PostgreSQL and Miniflux."""

import base64
import contextlib
import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

USER = "ada"
PASSWORD = "spring-tide & neap"
# The environment's proxy must not be asked for loopback.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Site(ThreadingHTTPServer):
    """Serves `/NAME` as an RSS feed with the posts `NAME 1` to `NAME n`."""

    def __init__(self) -> None:
        self.post_counts: dict[str, int] = {}
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                name = self.path[1:]
                if name not in site.post_counts:
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("Content-Type", "application/rss+xml")
                self.end_headers()
                self.wfile.write(site.feed(name).encode())

            def log_message(self, *_: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def address(self, name: str) -> str:
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def feed(self, name: str) -> str:
        items = (
            f"<item><title>{name} {number}</title><link>{self.address(name)}/{number}?utm_source=rss</link>"
            f"<pubDate>2026-01-01T00:{number:02}:00Z</pubDate><description>Text.</description></item>"
            for number in range(1, self.post_counts[name] + 1)
        )
        return f'<rss version="2.0"><channel><title>{name}</title>{"".join(items)}</channel></rss>'


class Postgres:
    """A cluster that listens only on a socket in its own folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # PostgreSQL refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(folder, self.owner)

    def run(self, program: str, *arguments: str) -> None:
        newest = max(Path("/usr/lib/postgresql").iterdir(), key=lambda path: float(path.name))
        environment = {"PGDATA": f"{self.folder}/data", "PGHOST": str(self.folder), "PGUSER": "postgres"}
        subprocess.run(
            [newest / "bin" / program, *arguments],
            user=self.owner, env=environment, cwd=self.folder, stdout=subprocess.DEVNULL, check=True,
        )

    def execute(self, statement: str) -> None:
        self.run("psql", "--set=ON_ERROR_STOP=1", "--command", statement)


class Miniflux:
    """`call` uses Miniflux's own API, which newsbell does not, and so stands for another device."""

    def __init__(self, database: Postgres) -> None:
        self.database = database
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.host = f"127.0.0.1:{probe.getsockname()[1]}"
        self.url = f"http://{self.host}"

    def call(self, method: str, path: str, value: Any = None) -> Any:
        request = urllib.request.Request(f"{self.url}/v1/{path}", value and json.dumps(value).encode(), method=method)
        request.add_header("Authorization", "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode())
        with DIRECT.open(request) as reply:
            return json.loads(reply.read() or "null")

    def wait_until_up(self) -> None:
        for _ in range(600):
            with contextlib.suppress(OSError):
                self.call("GET", "me")
                return
            time.sleep(0.1)
        raise TimeoutError("Miniflux did not start")


@contextlib.contextmanager
def running_miniflux() -> Iterator[Miniflux]:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        database = Postgres(Path(folder))
        database.run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")
        database.run("pg_ctl", "start", "--wait", f"--log={folder}/log", f"--options=-F -h '' -k {folder}")
        cleanup.callback(database.run, "pg_ctl", "stop", "--mode=immediate")
        miniflux = Miniflux(database)
        settings = {
            "DATABASE_URL": f"host={folder} user=postgres sslmode=disable",
            "LISTEN_ADDR": miniflux.host,
            "BASE_URL": miniflux.url,
            "RUN_MIGRATIONS": "1",
            "CREATE_ADMIN": "1",
            "ADMIN_USERNAME": USER,
            "ADMIN_PASSWORD": PASSWORD,
            "DISABLE_SCHEDULER_SERVICE": "1",
            "LOG_LEVEL": "error",
            "LOG_FILE": f"{folder}/miniflux.log",
        }
        process = cleanup.enter_context(subprocess.Popen([os.environ["MINIFLUX"]], env=settings))
        cleanup.callback(process.kill)
        miniflux.wait_until_up()
        # Only the web form can turn the Google Reader API on.
        database.execute(
            "UPDATE integrations SET googlereader_enabled = true, googlereader_username = username,"
            " googlereader_password = password FROM users WHERE users.id = user_id"
        )
        yield miniflux
