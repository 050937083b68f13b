"""Makes browse.png: a word of a starter graph, as `skgtool browse` shows it in Chromium."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from skgtool import Workspace

GRAPH, WORD = "formal", "get"


def photograph(address: str, chromium: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1180, "height": 800}, device_scale_factor=1.5)
        page.goto(address)
        page.screenshot(path=Path(__file__).with_suffix(".png"))


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Chromium is not on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "skgtool.db")
        with Workspace(db) as workspace:
            workspace.graph(GRAPH)
        command = [sys.executable, "-m", "skgtool", "browse", f"--db={db}", "--port=0", "--no-open"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                home = server.stdout.readline().strip()
                photograph(f"{home}/skgtool/graph/{GRAPH}/word/{WORD}", chromium)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
