#!/usr/bin/python3
"""Runs Kiln under a decimal-comma locale, with a made-up translation of every message.

Usage: test-locale.py CLKILN WORKER BINDIR PKGLIBEXECDIR LOCALEDIR XGETTEXT_OPTION...
"""

import functools
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from support import SOURCE, main, need, run, same

CLKILN, WORKER = (Path(word).absolute() for word in sys.argv[1:3])
MARK = "Ж"
LAYOUTS = {"build": ("src/cli", "src/helpers/worker", "po"), "prefix": sys.argv[3:6]}
KEPT = tempfile.TemporaryDirectory()
TOP = Path(KEPT.name)
FOREIGN = {"LOCPATH": str(TOP), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
SOURCES = {
    "scale.cl": "kernel void scale(global float *a, float f) { a[get_global_id(0)] *= f; }",
    "wrong.cl": "#define BAD oops\nkernel void k(global int *a) { int half = BAD; }",
    "lost.cl": '#include "lost.h"\n',
    "stray.cl": "kernel void k(global int *a) { a[get_global_id(0) + 1] = 1; }",
    "log.txt": "a.cl:1:10: fatal error: 'stdio.h' file not found\n",
    "mapped.txt": "<kernel>:2:43: error: unknown\nopencl-c.h:9:1: note: declared here\n",
    "in.csv": "0.5\n1.25\n",
    "near.csv": "0.76\n1.88\n",
    "scale.kiln": "[Kiln Project]\nVersion=1\nEntry=scale.cl\n[Run Near]\nGlobal=2\n"
    "Arg.a=0.5,1.25\nArg.f=1.5\nExpect.a=0.76,1.88\nTolerance=0.02,0.001\n",
}
DEVICE = "-d oclgrind:0" if shutil.which("oclgrind") else "-d rusticl:0"
SCALE = f"run scale.cl {DEVICE} --global 2 --arg a=@in.csv --arg f=1.5 --timeout 99.5"


@functools.cache
def extract():
    (TOP / "POTFILES").write_text(run(SOURCE / "build-aux/list-translatable").stdout)
    files = ("-D", SOURCE, "-f", TOP / "POTFILES", "-o", TOP / "fresh.pot")
    return run("xgettext", "--no-wrap", *files, *sys.argv[6:]).stderr


@functools.cache
def install():
    need("localedef", "/usr/share/i18n/locales/de_DE")
    run("localedef", "-i", "de_DE", "-f", "UTF-8", TOP / "de_DE.UTF-8")

    extract()
    head, body = run("msgen", "--no-wrap", TOP / "fresh.pot").stdout.split("\n\n", 1)
    head = head.replace("INTEGER", "2").replace("EXPRESSION", "n != 1")
    body = re.sub(r'(\nmsgstr\S* ")', rf"\1{MARK}", body)
    body = re.sub(rf'{MARK}("\n")?\\n', r"\1\\n", body)
    (TOP / "de.po").write_text(f"{head}\n\n{body}")

    for layout, folders in LAYOUTS.items():
        programs, helpers, locales = (TOP / layout / f.lstrip("/") for f in folders)
        for folder in (programs, helpers, locales / "de/LC_MESSAGES"):
            folder.mkdir(parents=True)
        shutil.copy(CLKILN, programs)
        shutil.copy(WORKER, helpers)
        run("msgfmt", TOP / "de.po", "-o", locales / "de/LC_MESSAGES/clkiln.mo")


def kiln(line, status=0, layout="build", locale=FOREIGN):
    install()
    for name, text in SOURCES.items():
        Path(name).write_text(text)
    program = TOP / layout / LAYOUTS[layout][0].lstrip("/") / "clkiln"
    done = run(program, *line.split(), status=status, **locale)
    return done.stdout if "--format" in line else done.stdout + done.stderr


def compare(line, status, digest):
    plain = digest(kiln(line, status, locale={}))
    assert plain
    same(digest(kiln(line, status)), plain)


def digest_json(text):
    """Without the times, which differ from run to run."""

    def steady(members):
        return {k: v for k, v in members.items() if not re.search("seconds|timing", k)}

    return json.loads(text, object_hook=steady)


def digest_diagnostics(text):
    return re.findall(r"^\S+:\d+:.*", text, re.MULTILINE)


def test_template_takes_every_kind_of_file():
    same(extract(), "")
    places = re.findall(r"^#: (.*)", (TOP / "fresh.pot").read_text(), re.MULTILINE)
    kinds = {Path(place).name.split(".")[-1] for place in " ".join(places).split()}
    assert {"c", "ui"} <= kinds
    for kind in ("desktop.in", "metainfo.xml.in", "mime.xml.in", "gschema.xml"):
        assert any(f".{kind}" in line for line in places), kind


def test_translations_load():
    for layout in LAYOUTS:
        assert MARK in kiln("--help", layout=layout)


def test_text_for_people_is_translated():
    assert MARK in kiln("reduce wrong.cl", status=2)
    assert MARK in kiln("run scale.cl --save a", status=2)
    assert f"Hint: {MARK}" in kiln("explain log.txt")


def test_json():
    for line, status in (
        (f"build scale.cl wrong.cl lost.cl {DEVICE} --no-cache", 1),
        ("build scale.cl -d nowhere", 3),
        ("explain log.txt", 0),
        ("cache", 0),
        (f"{SCALE} --expect a=near.csv", 1),
    ):
        compare(f"{line} --format json", status, digest_json)


def test_sarif():
    compare(f"build wrong.cl lost.cl {DEVICE} --format sarif", 1, digest_json)


def test_diagnostics():
    compare(f"build wrong.cl lost.cl {DEVICE}", 1, digest_diagnostics)
    compare("cook lost.cl", 1, digest_diagnostics)
    compare("explain log.txt", 0, digest_diagnostics)
    compare("explain mapped.txt --source wrong.cl", 0, digest_diagnostics)


def test_check():
    need("oclgrind")
    line = "run stray.cl --global 2 --arg a=zeros:2 --check"
    compare(line, 1, digest_diagnostics)
    compare(f"{line} --format json", 1, digest_json)


def test_numbers():
    kiln(f"{SCALE} --save a=out.csv --expect a=near.csv --tolerance 0.02,0.001")
    same(Path("out.csv").read_text().split(), ["0.75", "1.875"])
    kiln(f"{SCALE} --expect a=near.csv --tolerance 0.002", status=1)
    kiln(f"run scale.kiln {DEVICE}")
    kiln("build scale.cl --timeout 0,5", status=2)


def test_cooked_source():
    compare("cook scale.cl -DF=1.5", 0, str)


def test_report_folder():
    line = f"report wrong.cl {DEVICE} --timeout 99.5 -o"
    kiln(f"{line} plain", locale={})
    kiln(f"{line} foreign")
    run("diff", "-r", "plain", "foreign")


os.environ["RUSTICL_ENABLE"] = "llvmpipe"
main(globals())
