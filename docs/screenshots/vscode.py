"""Tries the extension in a real VS Code, and draws vscode.png.

Run `make vsix` first.
It needs skgtool, chromium, and code-server with its own node on PATH.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, expect, sync_playwright

ROOT = Path(__file__).parents[2]
MAIL = "Dear Ottilie,\n\n🎉 thx, u are right abt the room.\n\nThe caterer needs our numbers.\n"
SETTINGS = {
    "skgtool.path": shutil.which("skgtool"),
    "skgtool.arguments": ["--strategy=edit"],
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
}


def drive(page: Page) -> None:
    expect.set_options(timeout=180_000)
    page.set_default_timeout(180_000)
    page.get_by_role("treeitem", name="mail.md").dblclick()
    page.locator(".squiggly-hint").wait_for(state="attached")
    lines = page.locator(".editor-instance .view-lines")
    lines.get_by_text("right").click()
    page.keyboard.press("Control+b")
    page.keyboard.press("Control+.")
    action = page.locator(".action-widget").get_by_text("Rewrite as formal")
    action.wait_for()
    page.screenshot(path=Path(__file__).with_suffix(".png"))
    page.keyboard.press("Enter")
    expect(lines).to_contain_text(re.compile(r"🎉\sthank.*you\sare\sright", re.IGNORECASE))
    page.keyboard.press("Control+z")
    expect(lines).to_contain_text(re.compile(r"🎉\sthx,\su\sare\sright\sabt"))


def main(home: Path) -> None:
    files = {
        "notes/mail.md": MAIL,
        "notes/skgtool.toml": 'style = "formal"\n',
        "data/User/settings.json": json.dumps(SETTINGS),
        "data/Machine/settings.json": json.dumps(SETTINGS),
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    own = {"SKGTOOL_DATA": home, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    environment = {**os.environ, **own, "EXTENSIONS_GALLERY": "{}"}
    code = ["code-server", "--user-data-dir", home / "data", "--extensions-dir", home / "added"]
    install = [*code, "--install-extension", ROOT / "dist/skgtool.vsix"]
    subprocess.run(install, env=environment, check=True)
    code += ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-workspace-trust"]
    code += ["--disable-telemetry", "--disable-update-check", home / "notes"]
    with subprocess.Popen(code, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            said = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            origin = next(filter(None, said))[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"),
                    args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
                )
                page = browser.new_page(viewport={"width": 760, "height": 440})
                page.goto(origin, timeout=180_000)
                drive(page)
        finally:
            for process in [*psutil.Process(server.pid).children(recursive=True), server]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()  # its extension host would wait for a reconnection


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(Path(folder))
