"""A weekday on the site."""

import random

from service import Service


class Traffic:
    """In a minute: two thirds of a story, 7 comments and 15 votes. Two in three of these go to the front page."""

    BATCH_SECONDS = 30

    def __init__(self, service: Service) -> None:
        self._service = service
        self._random = random.Random(1)
        self._batches = 0

    def batch(self) -> None:
        self._batches += 1
        if self._batches % 3 == 0:
            self._service.post(lists=("new",))
        for _ in range(3 + self._batches % 2):
            story = self._pick_story()
            self._service.reply(story, story)
        for _ in range(7 + self._batches % 2):
            self._vote(self._pick_story())

    def _pick_story(self) -> int:
        top = self._service.lists["top"]
        return self._random.choice(top[:30] if self._random.random() < 2 / 3 else top[30:])

    def _vote(self, story: int) -> None:
        """The story gains a point, and a place in the ranked lists."""
        self._service.items[story]["score"] += 1
        for name in ("top", "best"):
            stories = self._service.lists[name]
            if story in stories[1:]:
                place = stories.index(story)
                stories.insert(place - 1, stories.pop(place))
        self._service.announce(story)
