#!/usr/bin/python3
"""Tries the build's check of the layers on a small tree.

Usage: test-layers.py CHECK_LAYERS
"""

import subprocess
import sys
from pathlib import Path

from support import main, same

CHECK = Path(sys.argv[1]).absolute()
TREE = {
    "layers.txt": "# From the bottom up.\ncore\n\nui/base\nui/app\n",
    "core/text/text.h": "#include <glib.h>\n",
    "ui/base/notice.h": '#include "config.h"\n#include "core/text/text.h"\n',
    "ui/app/window.h": '#include "ui/base/notice.h"\n',
}


def check(files):
    for name, text in {**TREE, **files}.items():
        Path("src", name).parent.mkdir(parents=True, exist_ok=True)
        Path("src", name).write_text(text)
    command = [CHECK, "src/layers.txt", "stamp", "depfile"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_allows_earlier_layers():
    same(check({}).returncode, 0)
    assert "src/ui/app/window.h" in Path("depfile").read_text().split()


def test_names_both_layers():
    for name in ('"ui/app/window.h"', "<ui/app/window.h>", '"../app/window.h"'):
        result = check({"ui/base/notice.c": f"\n#include {name}\n"})
        same(result.returncode, 1)
        assert "src/ui/base/notice.c:2: error: the layer ui/base " in result.stderr, (
            result.stderr
        )
        assert "the later layer ui/app " in result.stderr, result.stderr


def test_refuses_a_folder_that_is_not_listed():
    result = check({"ui/new/thing.c": ""})
    same(result.returncode, 1)
    assert "src/ui/new/thing.c:1: error: this file is in no layer" in result.stderr, (
        result.stderr
    )


main(globals())
