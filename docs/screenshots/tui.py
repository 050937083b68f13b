"""Makes tui.svg: a mail rewritten in the terminal UI by the default model."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from textual import events
from textual.pilot import Pilot

from skgtool.tui.app import SkgApp
from skgtool.tui.preferences import Preferences

MAIL = """\
Hi Priya,

sry for the slow reply, its been a crazy week. we're gonna need the Q3 numbers by Friday, \
can u send em to ops@example.org? The committee approved the budget.

btw the demo went pretty great, thx for helping out!
"""


async def idle(pilot: Pilot[None], app: SkgApp) -> None:
    await pilot.pause(1)
    while app.session.jobs.all:
        await pilot.pause(1)


async def photograph(db: Path) -> str:
    app = SkgApp(db, preferences=Preferences())
    async with app.run_test(size=(110, 32)) as pilot:
        app.post_message(events.Paste(MAIL))
        await idle(pilot, app)
        for keys in (["ctrl+r"], ["home", "down", "a"]):
            await pilot.press(*keys)
            await idle(pilot, app)
        return app.export_screenshot(title="skgtool")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKGTOOL_DATA"] = folder
        picture = asyncio.run(photograph(Path(folder, "skgtool.db")))
    # Without its web fonts, the picture needs no network.
    picture = re.sub(r"@font-face {.*?}", "", picture, flags=re.DOTALL)
    Path(__file__).with_suffix(".svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
