#!/usr/bin/python3
"""Opens every page, popover and dialog of the real program, and looks for unnamed controls.

Usage: test-names.py CLKILN
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from screen_reader import (
    find,
    focus,
    get_role,
    pyatspi,
    unnamed_controls,
    wait_for,
    widgets,
    windows,
    xdotool,
)

CAPTURE = Path(__file__).resolve().parents[2] / "data/formats/capture-1/capture.kiln"
BUTTONS = {pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON, pyatspi.ROLE_MENU_ITEM}

# Each action, key or button, and the name of something that it brings up.
TOUR = [
    ("win.show-matrix", "^Builds by device and profile$"),
    ("win.explain-log", "^Pasted Log$"),
    ("win.show-capture", "^Builds and Launches$"),
    ("win.search-program", "^Regular Expression$"),
    ("win.replace", "^Replace With$"),
    ("win.go-to-line", "^Go to Line$"),
    ("win.show-run", "^Global Size$"),
    ("win.run", "^Table of Values$"),
    ("ctrl+comma", "Tab Width"),
    ("win.inspect-devices", "(?i)differ"),
    ("win.reduce", "Fails On"),
    ("win.capture", "^Keep Data$"),
    ("win.report", "repro.c"),
    ("[Devices]", "^Add a Host"),
    ("[Program and Profile]", "^Active Program$"),
    ("[Recent and Nearby Files]", "^File Name$"),
    ("win.show-welcome", "^A Race$"),
    ("[A Race]", "^Show the Answer$"),
    ("[Main Menu]", "^About Kiln$"),
    ("[About Kiln]", "^Troubleshooting$"),
]
POPOVERS = {"[Devices]", "[Program and Profile]", "[Recent and Nearby Files]"}


def press(name):
    def attempt():
        buttons = (w for w in widgets() if get_role(w) in BUTTONS)
        named = (w for w in buttons if w.name.startswith(name))
        return any(w.list_actions() and w.do_action() for w in named)

    wait_for(name, attempt)


def activate(name):
    def attempt():
        window = find("– Kiln$", pyatspi.ROLE_FRAME)
        names = window.list_actions()
        return name in names and window.do_action(names.index(name))

    if name.startswith("win."):
        wait_for(name, attempt)
    elif name.startswith("["):
        press(name.strip("[]"))
    else:
        focus("Kiln")
        xdotool("key", name)


def find_unnamed_beside(sign, except_in, known):
    """Waits for the sign, and adds the widgets to those known. A walk is slow, so one
    serves for all of this, and the sign is sought among the new widgets first."""

    def probe():
        found = sorted(widgets(except_in), key=lambda w: w in known)
        if not any(re.search(sign, w.name) for w in found):
            return None
        known.update(found)
        return [unnamed_controls(found)]

    return wait_for(f"“{sign}”", probe)[0]


def take_tour():
    seen = set()
    known = set()
    find("Built")
    main_window = find("– Kiln$", pyatspi.ROLE_FRAME)
    for number, (action, sign) in enumerate(TOUR, 1):
        # Earlier dialogs stay open. The last step looks at them again.
        earlier = [w for w in windows() if w != main_window and number < len(TOUR)]
        activate(action)
        unnamed = set(find_unnamed_beside(sign, earlier, known)) - seen
        if action in POPOVERS:
            activate(action)  # A second press closes it.
        seen |= unnamed
        print(f"{'not ok' if unnamed else 'ok'} {number} {action}", flush=True)
        for control in sorted(unnamed):
            print(f"# unnamed: {control}")


def main():
    print(f"1..{len(TOUR)}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cl").write_text("kernel void k(global int *x) { x[0] = 1; }\n")
        command = [Path(sys.argv[1]).resolve(), "k.cl", CAPTURE, "-d", "pocl:0"]
        env = os.environ | {"LSAN_OPTIONS": "detect_leaks=0"}
        with subprocess.Popen(
            command, cwd=folder, env=env, stdout=sys.stderr
        ) as program:
            try:
                take_tour()
            finally:
                program.kill()


if __name__ == "__main__":
    main()
