"""Runs the real binary against a real Miniflux. `Resources/scripts/test-miniflux` starts this."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

from servers import PASSWORD, USER, Miniflux, Site, running_miniflux


class SyncTests(unittest.TestCase):
    miniflux: ClassVar[Miniflux]

    @classmethod
    def setUpClass(cls) -> None:
        cls.miniflux = cls.enterClassContext(running_miniflux())

    def setUp(self) -> None:
        self.site = self.enterContext(Site())
        self.addCleanup(self.site.shutdown)
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / "password").write_text(PASSWORD + "\n")
        (self.home / "config").write_text(
            f"sync-server = {self.miniflux.url}\nsync-user = {USER}\nsync-password-command = cat ~/password\n"
        )
        for feed in self.miniflux.call("GET", "feeds"):
            self.miniflux.call("DELETE", f"feeds/{feed['id']}")
        self.site.post_counts["tides"] = 5
        self.feed = self.miniflux.call("POST", "feeds", {"feed_url": self.site.address("tides"), "category_id": 1})["feed_id"]

    def run_newsbell(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        # A request for any other host would go to the site, which refuses it.
        environment = {"HOME": str(self.home), "PATH": os.defpath, "all_proxy": self.site.address(""), "no_proxy": "127.0.0.1"}
        command = [os.environ["NEWSBELL"], "--config", str(self.home / "config"), *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)

    def newsbell(self, *arguments: str) -> str:
        result = self.run_newsbell(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def here(self, feed: str = "web") -> dict[str, Any]:
        return {story["title"]: story for story in map(json.loads, self.newsbell("list", feed, "--json").splitlines())}

    def there(self) -> dict[str, Any]:
        return {entry["title"]: entry for entry in self.miniflux.call("GET", "entries")["entries"]}

    def mark_there(self, title: str, status: str) -> None:
        self.miniflux.call("PUT", "entries", {"entry_ids": [self.there()[title]["id"]], "status": status})

    def toggle_star_there(self, title: str) -> None:
        self.miniflux.call("PUT", f"entries/{self.there()[title]['id']}/bookmark")

    def assert_both_have(self, read: set[str], saved: set[str]) -> None:
        self.newsbell("sync")
        self.assertEqual({title for title, entry in self.there().items() if entry["status"] == "read"}, read)
        self.assertEqual({title for title, entry in self.there().items() if entry["starred"]}, saved)
        self.assertEqual({title for title, story in self.here().items() if story["read"]}, read)
        self.assertEqual(set(self.here("saved")), saved)

    def test_marks_go_both_ways_and_back(self) -> None:
        self.mark_there("tides 1", "read")
        self.toggle_star_there("tides 2")
        ids = {title: story["id"] for title, story in self.here().items()}
        self.newsbell("mark", ids["tides 3"], "read")
        self.newsbell("mark", ids["tides 4"], "saved")
        self.assert_both_have(read={"tides 1", "tides 3"}, saved={"tides 2", "tides 4"})

        self.newsbell("mark", ids["tides 1"], "unread")
        self.newsbell("mark", ids["tides 2"], "unsaved")
        self.mark_there("tides 3", "unread")
        self.toggle_star_there("tides 4")
        self.assert_both_have(read=set(), saved=set())

    def test_a_mark_made_on_both_sides_is_not_toggled_off(self) -> None:
        story = self.here()["tides 1"]["id"]
        self.newsbell("mark", story, "read")
        self.newsbell("mark", story, "saved")
        self.mark_there("tides 1", "read")
        self.toggle_star_there("tides 1")
        self.assert_both_have(read={"tides 1"}, saved={"tides 1"})

    def test_only_new_entries_come(self) -> None:
        self.newsbell("sync")
        self.site.post_counts["tides"] = 7
        self.miniflux.call("PUT", f"feeds/{self.feed}/refresh")
        self.assertEqual(self.newsbell("sync"), "server: received 2 entries; sent nothing\n")
        self.assertEqual(self.newsbell("sync"), "server: received nothing; sent nothing\n")

    def test_subscriptions_go_up_and_a_removed_feed_leaves_its_saves(self) -> None:
        self.newsbell("mark", self.here()["tides 1"]["id"], "saved")
        self.site.post_counts["bench"] = 2
        self.newsbell("subscribe", self.site.address("bench"), "Wood & iron")
        self.newsbell("unsubscribe", self.site.address("tides"))
        feeds = [(feed["feed_url"], feed["category"]["title"]) for feed in self.miniflux.call("GET", "feeds")]
        self.assertEqual(feeds, [(self.site.address("bench"), "Wood & iron")])
        self.assertEqual(list(self.here()), ["bench 2", "bench 1"])
        self.assertEqual(list(self.here("saved")), ["tides 1"])

    def test_a_server_that_has_lost_its_latest_entries_gets_its_marks_back(self) -> None:
        self.newsbell("mark", self.here()["tides 3"]["id"], "saved")
        self.newsbell("sync")
        self.miniflux.database.execute(
            "DELETE FROM entries WHERE id = (SELECT max(id) FROM entries); UPDATE entries SET starred = false"
        )
        self.assert_both_have(read=set(), saved={"tides 3"})

    def test_a_wrong_password_is_said_with_its_likely_cause(self) -> None:
        (self.home / "password").write_text("hunter2\n")
        result = self.run_newsbell("sync")
        self.assertEqual(result.returncode, 1)
        self.assertIn("has a password of its own", result.stderr)
