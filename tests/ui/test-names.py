#!/usr/bin/python3
"""Opens every page and dialog of the real program, and looks for unnamed controls.

Usage: test-names.py CLKILN
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from screen_reader import find, focus, pyatspi, unnamed_controls, wait_for, xdotool

# Each action or key, and the name of something that it brings up.
TOUR = [
    ("win.show-matrix", "^Builds by device and profile$"),
    ("win.explain-log", "^Pasted Log$"),
    ("win.search-program", "^Regular Expression$"),
    ("win.replace", "^Replace With$"),
    ("win.go-to-line", "^Go to Line$"),
    ("win.show-run", "^Global Size$"),
    ("win.run", "^Table of Values$"),
    ("ctrl+comma", "Tab Width"),
    ("win.inspect-devices", "(?i)differ"),
    ("win.reduce", "Fails On"),
    ("win.report", "repro.c"),
]


def activate(name):
    def attempt():
        actions = find("– Kiln$", pyatspi.ROLE_FRAME).queryAction()
        names = [actions.getName(i) for i in range(actions.nActions)]
        return name in names and actions.doAction(names.index(name))

    if name.startswith("win."):
        wait_for(name, attempt)
    else:
        focus("Kiln")
        xdotool("key", name)


def take_tour():
    seen = set()
    find("Built")
    for number, (action, sign) in enumerate(TOUR, 1):
        activate(action)
        find(sign)
        unnamed = set(wait_for("the widgets", lambda: [unnamed_controls()])[0]) - seen
        seen |= unnamed
        print(f"{'not ok' if unnamed else 'ok'} {number} {action}", flush=True)
        for control in sorted(unnamed):
            print(f"# unnamed: {control}")


def main():
    print(f"1..{len(TOUR)}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cl").write_text("kernel void k(global int *x) { x[0] = 1; }\n")
        command = [Path(sys.argv[1]).resolve(), "k.cl", "-d", "pocl"]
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
