#!/usr/bin/python3
"""Calls the bash completion as bash would.

Usage: test-completion.py CLKILN
"""

import re
import sys
from pathlib import Path

from support import DATA, list_commands, list_flags, main, need, run, same

CLKILN = Path(sys.argv[1]).absolute()
LIBRARY = "/usr/share/bash-completion/bash_completion"
SCRIPT = """
. "$1"; . "$2"; PATH=$3:$PATH; COMP_LINE=$4; shift 4
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_POINT=${#COMP_LINE}
_clkiln clkiln
printf '%s\\n' "${COMPREPLY[@]}"
"""


def complete(arguments):
    need("bash", LIBRARY)
    line = f"clkiln {arguments}"
    words = re.findall(r"[:=]|[^ :=]+|(?<= )$", line)
    setup = (LIBRARY, DATA / "clkiln.bash", CLKILN.parent, line)
    offers = run("bash", "-c", SCRIPT, "bash", *setup, *words).stdout
    return set(offers.splitlines()) - {""}


def test_commands():
    same(complete(""), set(list_commands(CLKILN)))
    same(complete("re"), {"reduce", "references", "rename", "report"})


def test_flags():
    same(complete("-"), list_flags(CLKILN) - {"-cl-*"})
    for command in list_commands(CLKILN):
        same(complete(f"{command} -"), list_flags(CLKILN, command) - {"-cl-*"})


def test_formats():
    same(complete("build --format "), {"text", "json", "sarif"})
    same(complete("run --format "), {"text", "json", "junit"})
    same(complete("devices --format="), {"text", "json"})


def test_files():
    Path("include").mkdir()
    Path("a.cl").touch()
    Path("a.log").touch()
    Path("host.cpp").touch()
    same(complete("build --trust a"), {"a.cl"})
    same(complete("build h"), {"host.cpp"})
    same(complete("explain a"), {"a.cl", "a.log"})
    same(complete("build -I "), {"include"})
    same(complete("run --save out=a"), {"a.cl", "a.log"})
    same(complete("build --timeout "), set())


def test_devices():
    assert {"all", "pocl:0"} <= complete("build -d ")
    same(complete("run --device=pocl:"), {"0"})
    same(complete("reduce --differs-from pocl:"), {"0"})


def test_lessons():
    same(complete("lesson ha"), {"hand-out"})
    same(complete("lesson test ad"), {"add"})


def test_captured_command():
    assert "clkiln" in complete("capture -o out clk")
    assert "clkiln" in complete("capture -o out -- clk")


def test_names_in_files():
    Path("a.kiln").write_text(
        "[Profile Fast]\n[Profile Fast math]\r\n[Run Small]\nKernel=blur\n"
    )
    Path("a.cl").write_text("__kernel void scale(global int *a) {}\nvoid other() {}\n")
    same(complete("build a.kiln --profile F"), {"Fast", "Fast\\ math"})
    same(complete("run a.kiln --setup "), {"Small"})
    same(complete("run a.cl -k "), {"scale"})
    same(complete("run a.kiln -k "), {"blur"})
    same(complete("run . --setup "), {"Small"})


def test_names_stay_text():
    Path("a.kiln").write_text("[Profile $(touch made)]\n")
    same(complete("build a.kiln --profile "), {r"\$\(touch\ made\)"})
    assert not Path("made").exists()


main(globals())
