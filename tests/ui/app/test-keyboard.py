#!/usr/bin/python3
"""Drives the real program with key presses, and reads it as a screen reader would.

Usage: test-keyboard.py CLKILN
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from screen_reader import (
    PATIENCE_SECONDS,
    accept_chooser,
    find,
    focus,
    pyatspi,
    unnamed_controls,
    wait_for,
    widgets,
    xdotool,
)


def test_bad_usage(clkiln, folder):
    done = subprocess.run(
        [clkiln, "main.cl", "--timeout=soon"], capture_output=True, check=False
    )
    assert done.returncode == 2 and b"soon" in done.stderr, done


def test_typo_in_header(clkiln, folder):
    find("Built")
    focus("Kiln")
    xdotool("key", "alt+2")
    find("gain.h", pyatspi.ROLE_TEXT)
    xdotool("key", "ctrl+End")
    xdotool("type", "constant float twice = oops;")
    row = find("undeclared identifier 'oops'", pyatspi.ROLE_LIST_ITEM)
    assert "gain.h:2:24" in row.name, row.name

    xdotool("key", "alt+1", "F8")
    find("Ln 2, Col 24")


def test_controls_have_names(clkiln, folder):
    xdotool("key", "ctrl+k")
    find("Cooked source", pyatspi.ROLE_TEXT)
    unnamed = wait_for("the widgets", lambda: [unnamed_controls()])[0]
    assert not unnamed, unnamed


def test_export(clkiln, folder):
    xdotool("key", "F8", "ctrl+Delete")
    xdotool("type", "2")
    find("Built")

    export = folder / "main-cooked.cl"
    xdotool("key", "ctrl+e")
    accept_chooser("Export Cooked Source")
    wait_for("the export", lambda: export.exists() and export.stat().st_size > 0)
    assert "twice = 2;" in export.read_text()

    (folder / "empty").mkdir()
    export = export.rename(folder / "empty" / export.name)
    subprocess.run(
        [clkiln, "build", "-DN=1", "-d", "pocl:0", export],
        stdout=sys.stderr,
        check=True,
    )


def test_run(clkiln, folder):
    focus("Kiln")
    xdotool("key", "ctrl+F5")
    find("^Global Size$", pyatspi.ROLE_TEXT)
    xdotool("key", "F5")
    find("^PoCL · ok · ", pyatspi.ROLE_LIST_ITEM)
    find("^Table of Values$")
    unnamed = wait_for("the widgets", lambda: [unnamed_controls()])[0]
    assert not unnamed, unnamed


def test_panels_by_key(clkiln, folder):
    xdotool("key", "ctrl+F5", "Tab", "Tab")
    xdotool("type", "7")
    find("^7 float ")
    xdotool("key", "ctrl+shift+p", "Tab", "space")
    xdotool("type", "M=2")
    find("-DM=2")
    xdotool("key", "Escape", "ctrl+Home", "Right")
    find("Ln 1, Col 2")
    xdotool("key", "F4", "ctrl+End", "F4", "Down")
    find("Ln 2, Col 2")


def test_menus_by_key(clkiln, folder):
    for key, item in ("ctrl+shift+h", "Add a Host…"), ("ctrl+alt+p", "Active Program"):
        xdotool("key", key)
        find(item)
        xdotool("key", "Escape")
        wait_for(
            "the menu to close", lambda i=item: all(i != w.name for w in widgets())
        )
    xdotool("key", "ctrl+Home", "Right", "Right")
    find("Ln 1, Col 3")


def test_numbers_keep_their_point(clkiln, folder):
    focus("Kiln")
    xdotool("key", "ctrl+shift+d")
    focus("Device Inspector")
    xdotool("type", "memory")  # Newer GTK tells only of the rows in sight.
    size = find(r"^\d+\D\d\s[KMG]iB").name
    assert re.match(r"\d+\.\d", size), size
    xdotool("key", "Escape")


def test_question_before_quitting(clkiln, folder):
    assert "twice" not in (folder / "gain.h").read_text()
    focus("Kiln")
    xdotool("key", "ctrl+q")
    find("Save Changes?")
    find("^(_Save )?Save$", pyatspi.ROLE_PUSH_BUTTON).do_action()
    wait_for("the save", lambda: "twice = 2;" in (folder / "gain.h").read_text())


def main():
    clkiln = Path(sys.argv[1]).resolve()
    tests = [test for name, test in globals().items() if name.startswith("test_")]
    print(f"1..{len(tests) + 1}")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "gain.h").write_text("#define GAIN 2.0f\n")
        (folder / "main.cl").write_text(
            '#include "gain.h"\nkernel void k(global float *x) { x[0] *= GAIN * N; }\n'
        )
        command = [clkiln, "main.cl", "gain.h", "-DN=1", "-I.", "-d", "pocl:0"]
        # The toolkit's leaks would fail a sanitized build; see kiln-test-window.c.
        env = os.environ | {"LSAN_OPTIONS": "detect_leaks=0"}
        # English, but with a decimal comma.
        subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "comma"], check=True
        )
        env |= {"LOCPATH": name, "LC_ALL": "comma", "LANGUAGE": "en"}
        with subprocess.Popen(
            command, cwd=folder, env=env, stdout=sys.stderr
        ) as program:
            try:
                for number, test in enumerate(tests, 1):
                    test(clkiln, folder)
                    print(f"ok {number} {test.__name__}", flush=True)
                assert program.wait(PATIENCE_SECONDS) == 0
                print(f"ok {len(tests) + 1} ends cleanly")
            finally:
                program.kill()


if __name__ == "__main__":
    main()
