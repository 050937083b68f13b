"""A writer at the app: keys and clicks go in, and the screen's text comes out."""

import asyncio
import re
import threading
from contextlib import asynccontextmanager

from textual import events

from skgtool.tui.app import SkgApp
from skgtool.tui.preferences import Preferences
from tests.models import Scripted

SMALL, LARGE = (80, 24), (160, 50)
PATIENCE = 120  # seconds; only a test that fails waits this long

EMAIL = "Dear Sam,\n\nThe food was bad. We hate the slow service.\n\nThe bed was dirty.\n"
SWEETENED = "Dear Sam,\n\nThe food was good. We love the fast service.\n\nThe bed was clean.\n"
_SWEETER = {"bad": "good", "hate": "love", "slow": "fast", "dirty": "clean"}


def sweetener():
    """A model that answers the papers' prompts by swapping a few words."""

    def reply(request):
        # For ECP, the event is the text itself, and the rewrite is made from the event.
        texts = re.findall(r"{([^{}]*)}|Paraphrase from .*?: (.*)", request.prompt)
        text = "".join(texts[-1])
        if "bare event" in request.prompt.splitlines()[-1]:
            return text
        return re.sub(r"\w+", lambda word: _SWEETER.get(word[0], word[0]), text)

    return Scripted(reply)


class Stalling(Scripted):
    """Streams the start of an answer, and goes on only until it is stopped."""

    def __init__(self):
        super().__init__(None)
        self.stopped = threading.Event()

    def generate(self, requests, monitor, on_text=None):
        on_text(0, "Dearest")
        try:
            for _ in range(PATIENCE * 100):
                monitor.check()
                self.stopped.wait(0.01)
        finally:
            self.stopped.set()


def choices(**changes):
    """The test graph, and a strategy whose output is the model's own."""
    return Preferences(**{"style": "sweet", "graph": "reviews", "strategy": "skg", **changes})


@asynccontextmanager
async def writing(db, *, size=LARGE, backend=None, file=None, **changes):
    app = SkgApp(db, preferences=choices(**changes), file=file, backend=backend or sweetener())
    app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            writer = Writer(pilot)
            await writer.settle()
            yield writer
    finally:
        app.session.jobs.wait(PATIENCE)


class Writer:
    """Each action returns when all the work that it started is done."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.write = pilot.app.main.write

    @property
    def source(self):
        return self.write.editor.source

    @property
    def result(self):
        return self.write.result.review and self.write.result.review.output

    @property
    def strips(self):
        # Textual has no public way to read the screen, but as a picture.
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips) + "\n"

    def reads(self, selector):
        """What shows in a widget, without its border and its line breaks."""
        region = self.app.screen.query_one(selector).content_region
        rows = self.strips[region.y : region.bottom]
        return " ".join(" ".join(row.crop(region.x, region.right).text for row in rows).split())

    def underlined(self, selector):
        region = self.app.screen.query_one(selector).content_region
        rows = (row.crop(region.x, region.right) for row in self.strips[region.y : region.bottom])
        marked = (
            "".join(s.text if s.style and s.style.underline else " " for s in r) for r in rows
        )
        return " ".join(marked).split()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause()
        except TimeoutError:
            raise AssertionError(f"It never happened:\n{self.screen}") from None

    async def settle(self):
        calm = 0

        def is_calm():
            nonlocal calm
            # A job's end posts messages that may start another.
            calm = 0 if self.app.session.jobs.all else calm + 1
            return calm > 3 or not self.app.is_running

        await self.until(is_calm)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self.app.post_message(events.Key(character.replace(" ", "space"), character))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text, times=1):
        """Click on the first place where the screen shows this text."""
        rows = self.screen.splitlines()
        places = [(row.index(text), y) for y, row in enumerate(rows) if text in row]
        assert places, f"{text!r} is not on the screen:\n{self.screen}"
        await self.pilot.click(offset=places[0], times=times)
        await self.settle()

    async def rewrite(self, text=EMAIL):
        await self.paste(text)
        await self.press("ctrl+r")
