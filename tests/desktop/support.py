"""Runs a script's test_* functions, each in an empty folder, and reports them as TAP."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
DATA = SOURCE / "data"


class Skip(Exception):
    pass


def need(*tools):
    for tool in tools:
        if shutil.which(tool) is None and not Path(tool).exists():
            raise Skip(f"{tool} is not installed")


def run(*command, status=0, **variables):
    done = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    assert status in (None, done.returncode), f"{command}\n{done.stdout}{done.stderr}"
    return done


def same(actual, expected):
    assert actual == expected, f"\n{actual}\nis not\n{expected}"


def list_commands(clkiln):
    commands = re.findall(r"^  ([a-z]+)  ", run(clkiln, "--help").stdout, re.MULTILINE)
    assert "build" in commands
    return commands


def list_flags(*invocation):
    usage = run(*invocation, "--help").stdout
    rows = re.findall(r"^  ((?:-\S+, )*-\S+)", usage, re.MULTILINE)
    assert "-h, --help" in rows
    return {flag for row in rows for flag in row.split(", ")}


def main(names):
    tests = {name: test for name, test in names.items() if name.startswith("test_")}
    failed = False

    print(f"1..{len(tests)}")
    for number, (name, test) in enumerate(tests.items(), 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
                os.environ[f"XDG_{kind}_HOME"] = f"{folder}/{kind.lower()}"
            try:
                test()
                print(f"ok {number} {name}")
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}")
            except (AssertionError, OSError):
                traceback.print_exc()
                print(f"not ok {number} {name}")
                failed = True
            os.chdir("/")
    sys.exit(failed)
