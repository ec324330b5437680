"""An invented Hacker News, a given round trip away."""

import asyncio
import hashlib
import json
import ssl
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from web import Web
from words import PROSE, first_word

SYSTEM_CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")
LIST_LENGTHS = {"new": 500, "top": 500, "best": 200, "ask": 30, "show": 60, "job": 30}



class Service:
    """A reply takes one round trip, and a new connection two more: one for TCP, one for TLS."""

    def __init__(self, round_trip: float = 0.05, secure: bool = False) -> None:
        self.round_trip = round_trip
        self.items: dict[int, dict[str, Any]] = {}
        self.changed_items: list[int] = []
        self.web = Web()
        self.is_down = False
        self.requests = self.body_bytes = 0
        self._streams: set[asyncio.Queue[None]] = set()
        stories = [self._add_story() for _ in range(500)][::-1]
        self.lists = {name: stories[:length] for name, length in LIST_LENGTHS.items()}

        self._folder = tempfile.TemporaryDirectory()
        self._loop = asyncio.new_event_loop()
        context = self._tls_context() if secure else None
        server = self._loop.run_until_complete(asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=context))
        url = f"{'https' if secure else 'http'}://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        self.url = url
        self.environment = {f"NEWSBELL_{name}_URL": url for name in ("HN", "SEARCH", "NEWSAPI", "LOBSTERS", "ARCHIVE")}
        # So that no story's link leads out of the machine.
        self.environment |= {"all_proxy": url, "no_proxy": "127.0.0.1"}
        if secure:
            self.environment["SSL_CERT_FILE"] = f"{self._folder.name}/trusted"
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def post(self, count: int = 1, lists: tuple[str, ...] = ("new", "top"), **fields: object) -> int:
        """Puts stories at the head of the lists, and returns the last."""
        stories = [self._add_story() for _ in range(count)][::-1]
        for story in stories:
            self.items[story]["time"] = int(time.time())
        self.items[stories[0]].update(fields)
        for name in lists:
            self.lists[name] = (stories + self.lists[name])[: LIST_LENGTHS[name]]
        self.announce(stories[0])
        return stories[0]

    def reply(self, parent: int, story: int, by: str = "fernwire") -> int:
        """Adds a comment as the first reply to its parent."""
        comment = self._add(type="comment", parent=parent, by=by)
        self.items[comment]["text"] = f"{first_word(comment)} {PROSE * 3}"
        self.items[parent].setdefault("kids", []).insert(0, comment)
        self.items[story]["descendants"] += 1
        self.announce(comment, parent, story)
        return comment

    def announce(self, *items: int) -> None:
        """Names the items as changed, and wakes the streams."""
        self.changed_items = list(dict.fromkeys([*items, *self.changed_items]))[:60]
        for stream in list(self._streams):
            self._loop.call_soon_threadsafe(stream.put_nowait, None)

    def discuss(self, story: int, count: int, sentences: int = 4) -> None:
        """Gives a story comments, of which every fifth is at the top level."""
        parent = story
        for number in range(count):
            parent = story if number % 5 == 0 else parent
            comment = self._add(type="comment", parent=parent, time=int(time.time()) - (count - number) * 120)
            self.items[comment]["text"] = f"{first_word(comment)} {PROSE * sentences}"
            self.items[parent].setdefault("kids", []).append(comment)
            parent = comment
        self.items[story]["descendants"] = count

    def _add(self, **fields: object) -> int:
        item = 40_000_000 + len(self.items)
        self.items[item] = {"id": item, "by": "oxbow", "time": int(time.time()) - 600 - item % 500 * 60, **fields}
        return item

    def _add_story(self) -> int:
        story = self._add(type="story", descendants=0)
        title = f"{first_word(story)} and the lighthouse that kept its own time"
        self.items[story].update(title=title, url=f"http://pages.example/{story}", score=story % 400)
        return story

    def _tls_context(self) -> ssl.SSLContext:
        key, certificate, trusted = (Path(self._folder.name, name) for name in ("key", "certificate", "trusted"))
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=benchmark", "-addext",
                        "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                       check=True, capture_output=True)
        # Reading the system's certificates is a cost that every user pays.
        trusted.write_bytes(SYSTEM_CERTIFICATES.read_bytes() + certificate.read_bytes())
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate, key)
        return context

    def _body(self, target: str) -> bytes:
        address = urlsplit(target)
        if address.netloc:
            return self.web.body(address.netloc, address.path).encode()
        name = address.path.rpartition("/")[2].removesuffix(".json")
        value: object
        if name.isdigit():
            value = self.items.get(int(name))
        elif name.endswith("stories"):
            limit = parse_qs(address.query).get("limitToFirst")
            value = self.lists[name.removesuffix("stories")][: int(limit[0]) if limit else None]
        elif "/user/" in address.path:
            value = {"id": name, "submitted": [item for item in reversed(list(self.items)) if self.items[item]["by"] == name]}
        elif name == "maxitem":
            value = max(list(self.items))
        else:
            value = {"items": self.changed_items}
        return json.dumps(value, separators=(",", ":")).encode()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            await asyncio.sleep(2 * self.round_trip)
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                self.requests += 1
                await asyncio.sleep(self.round_trip)
                if self.is_down:
                    return
                if "text/event-stream" in head:
                    return await self._stream(head.split()[1], reader, writer)
                self._reply(head, writer)
        except (OSError, asyncio.IncompleteReadError):
            pass
        finally:
            writer.close()

    def _reply(self, head: str, writer: asyncio.StreamWriter) -> None:
        body = self._body(head.split()[1])
        tag = hashlib.md5(body).hexdigest()
        status, body = (304, b"") if f"If-None-Match: {tag}" in head else (200, body)
        self.body_bytes += len(body)
        writer.write(f"HTTP/1.1 {status} -\r\nETag: {tag}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)

    async def _stream(self, path: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        changes: asyncio.Queue[None] = asyncio.Queue()
        changes.put_nowait(None)
        self._streams.add(changes)
        writer.write(b"HTTP/1.1 200 -\r\nContent-Type: text/event-stream\r\n\r\n")
        sent = b""
        spoke_at = time.monotonic()
        try:
            while True:
                try:
                    await asyncio.wait_for(changes.get(), spoke_at + 30 - time.monotonic())
                    await asyncio.sleep(self.round_trip / 2)
                    while not changes.empty():
                        changes.get_nowait()
                    event = b'event: put\ndata: {"path":"/","data":' + self._body(path) + b"}\n\n"
                    if event == sent:
                        continue
                    sent = event
                except TimeoutError:
                    event = b"event: keep-alive\ndata: null\n\n"
                if self.is_down or reader.at_eof():
                    return
                spoke_at = time.monotonic()
                self.body_bytes += len(event)
                writer.write(event)
        finally:
            self._streams.discard(changes)
