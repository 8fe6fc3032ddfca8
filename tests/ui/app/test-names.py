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
    is_name,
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
    ("[Devices]", "^Look Again"),
    ("[Program and Profile]", "^k.cl$"),
    ("[Recent and Nearby Files]", "^File Name$"),
    ("win.show-welcome", "^A Race$"),
    ("[A Race]", "^Show the Answer$"),
    ("[Main Menu]", "^About Kiln$"),
    ("[About Kiln]", "^Troubleshooting$"),
]
POPOVERS = {"[Devices]", "[Program and Profile]", "[Recent and Nearby Files]"}


def press(name):
    def attempt():
        for widget in widgets():
            if get_role(widget) in BUTTONS and widget.name.startswith(name):
                actions = widget.queryAction()
                if actions.nActions > 0 and actions.doAction(0):
                    return True
        return False

    wait_for(name, attempt)


def activate(name):
    def attempt():
        actions = find("– Kiln$", pyatspi.ROLE_FRAME).queryAction()
        names = [actions.getName(i) for i in range(actions.nActions)]
        return name in names and actions.doAction(names.index(name))

    if name.startswith("win."):
        wait_for(name, attempt)
    elif name.startswith("["):
        press(name.strip("[]"))
    else:
        focus("Kiln")
        xdotool("key", name)


def find_unnamed_beside(sign, except_in):
    """Waits for the sign. A walk is slow, so one serves for both."""

    def probe():
        named = [(w, w.name) for w in widgets(except_in)]
        if not any(re.search(sign, name) for w, name in named):
            return None
        return [unnamed_controls(w for w, name in named if not is_name(name))]

    return wait_for(f"“{sign}”", probe)[0]


def take_tour():
    seen = set()
    find("Built")
    main_window = find("– Kiln$", pyatspi.ROLE_FRAME)
    for number, (action, sign) in enumerate(TOUR, 1):
        # Earlier dialogs stay open. The last step looks at them again.
        earlier = [w for w in windows() if w != main_window and number < len(TOUR)]
        activate(action)
        unnamed = set(find_unnamed_beside(sign, earlier)) - seen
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
        command = [Path(sys.argv[1]).resolve(), "k.cl", CAPTURE, "-d", "pocl"]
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
