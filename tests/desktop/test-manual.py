#!/usr/bin/python3
"""Holds the manual page against the program's own help.

Usage: test-manual.py CLKILN MANUAL_PAGE
"""

import re
import sys
from pathlib import Path

from support import list_commands, list_flags, main, need, run, same

CLKILN, PAGE = (Path(word).absolute() for word in sys.argv[1:])


def list_entries(section):
    text = PAGE.read_text().replace("\\-", "-").split(f".SH {section}\n")[1]
    tags = re.findall(r'\.TP\n\.BI? "?([^"\n]+)', text.split("\n.SH ")[0])
    return {name for tag in tags for name in tag.strip().split(", ")}


def test_has_every_command():
    same(list_entries("COMMANDS"), {*list_commands(CLKILN), "worker"})


def test_has_every_flag_and_no_other():
    flags = list_flags(CLKILN)
    for command in list_commands(CLKILN):
        flags |= list_flags(CLKILN, command)
    same(list_entries("OPTIONS") ^ flags, set())


def test_is_well_formed():
    need("groff")
    same(run("groff", "-man", "-Tutf8", "-ww", "-z", PAGE).stderr, "")


main(globals())
