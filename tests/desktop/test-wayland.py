#!/usr/bin/python3
"""Opens the window on a headless Weston, with no X server and no session bus.

Usage: test-wayland.py CLKILN APP_ID
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from support import DATA, main, need

CLKILN, APP_ID = Path(sys.argv[1]).absolute(), sys.argv[2]
PATIENCE_SECONDS = 120
WESTON = "weston --backend=headless-backend.so --shell=kiosk-shell.so --no-config"


@contextmanager
def running(command, log):
    with open(log, "w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)

    def wait_for(probe):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not probe():
            going = process.poll() is None and time.monotonic() < deadline
            assert going, Path(log).read_text()[-4000:]
            time.sleep(0.1)

    try:
        yield wait_for
    finally:
        process.terminate()
        process.wait()


def has_said(pattern):
    return re.search(pattern, Path("kiln.log").read_text(errors="replace"))


def test_opens_builds_and_keeps_preferences():
    need("weston")
    for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "GSETTINGS_BACKEND"):
        os.environ.pop(name, None)
    os.environ.update(XDG_RUNTIME_DIR=os.getcwd(), GDK_BACKEND="wayland")
    os.environ.update(GSK_RENDERER="cairo", GDK_DEBUG="gl-disable", GTK_A11Y="none")
    shutil.copytree(DATA / "examples/blur", "blur")

    with running([*WESTON.split(), "--socket=display"], "weston.log") as wait_for:
        wait_for(Path("display").exists)
        os.environ.update(WAYLAND_DISPLAY="display", WAYLAND_DEBUG="client")
        with running([CLKILN, "blur/blur.kiln", "-d", "pocl"], "kiln.log") as wait_for:
            wait_for(lambda: has_said(rf'set_app_id\("{APP_ID}"\)'))
            wait_for(lambda: has_said(r'set_title\(".*blur'))
            wait_for(lambda: has_said(r"wl_surface.\d+\.attach\(wl_buffer"))
            wait_for(lambda: any(Path("cache/clkiln/builds").glob("*")))

    assert not has_said("CRITICAL|Kiln-WARNING"), has_said(".*(CRITICAL|WARNING).*")[0]
    assert "version=1" in Path("config/glib-2.0/settings/keyfile").read_text()


main(globals())
