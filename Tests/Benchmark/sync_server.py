"""An invented sync server with the Google Reader API, as far as a reader needs it."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from words import PROSE

FEED_COUNT = 10
READ, STARRED = "user/-/state/com.google/read", "user/-/state/com.google/starred"
Fields = dict[str, list[str]]


class SyncServer:
    def __init__(self) -> None:
        # The states of each entry, whose id is its place from 1.
        self.states: list[set[str]] = []
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                address = urlsplit(self.path)
                body = answer(address.path.rpartition("/")[2], parse_qs(f"{address.query}&{form}")).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, format: str, *args: object) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.settings = [f"sync-server = http://127.0.0.1:{server.server_port}", "sync-user = quillfox",
                         "sync-password-command = echo invented"]

    def publish(self, count: int) -> None:
        """Adds entries, of which the first has been read on a phone."""
        self.states += [{READ}] + [set() for _ in range(count - 1)]

    def _answer(self, call: str, fields: Fields) -> str:
        asked = [int(name.rpartition("/")[2], 16) for name in fields.get("i", [])]
        if call == "list":
            return json.dumps({"subscriptions": [
                {"id": f"feed/{number}", "url": f"http://served{number}.example/feed.xml"} for number in range(FEED_COUNT)]})
        if call == "ids":
            wanted, excluded = set(fields["s"]) & {STARRED}, set(fields.get("xt", []))
            return json.dumps({"itemRefs": [
                {"id": str(id)} for id, states in enumerate(self.states, 1) if wanted <= states and not excluded & states]})
        if call == "contents":
            return json.dumps({"items": [self._entry(id) for id in asked]})
        for id in asked:
            self.states[id - 1] = self.states[id - 1].union(fields.get("a", [])).difference(fields.get("r", []))
        return "Auth=invented"

    def _entry(self, id: int) -> dict[str, object]:
        return {"id": str(id), "title": f"Served entry {id}", "published": int(time.time()), "crawlTimeMsec": str(id),
                "origin": {"streamId": f"feed/{id % FEED_COUNT}"}, "categories": sorted(self.states[id - 1]),
                "alternate": [{"href": f"http://served.example/{id}"}], "content": {"content": PROSE * 20}}
