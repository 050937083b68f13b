"""Prints what LibreOffice shows of each Word file after Reject All, and after Accept All.

Run it with a Python that has `uno`. A line of JSON for each file: two lists of [text, font].
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path

import uno
from com.sun.star.connection import NoConnectException


def portions(text):
    for paragraph in text:
        if paragraph.supportsService("com.sun.star.text.TextTable"):
            for name in paragraph.getCellNames():
                yield from portions(paragraph.getCellByName(name))
            continue
        for each in paragraph:
            font = "bold" * (each.CharWeight > 100) + "italic" * (each.CharPosture.value != "NONE")
            if each.String:
                yield each.String, font
        yield "\n", ""


def shown(context, path, command):
    create = context.ServiceManager.createInstance
    file = create("com.sun.star.frame.Desktop").loadComponentFromURL(path.as_uri(), "_blank", 0, ())
    frame = file.CurrentController.Frame
    create("com.sun.star.frame.DispatchHelper").executeDispatch(frame, command, "", 0, ())
    runs = groupby(portions(file.Text), lambda portion: portion[1])
    found = [["".join(text for text, _ in run), font] for font, run in runs]
    file.close(True)
    return found


def connected(address):
    resolver = uno.getComponentContext().ServiceManager.createInstance(
        "com.sun.star.bridge.UnoUrlResolver"
    )
    for _ in range(600):
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.5)
    raise TimeoutError("LibreOffice did not start.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        address = f"pipe,name={Path(profile).name};urp;"
        options = ["--headless", f"--accept={address}", f"-env:UserInstallation=file://{profile}"]
        with subprocess.Popen(["soffice", *options], stdout=sys.stderr):
            context = connected(address)
            try:
                for name in sys.argv[1:]:
                    commands = (".uno:RejectAllTrackedChanges", ".uno:AcceptAllTrackedChanges")
                    print(json.dumps([shown(context, Path(name).resolve(), c) for c in commands]))
            finally:
                context.ServiceManager.createInstance("com.sun.star.frame.Desktop").terminate()
