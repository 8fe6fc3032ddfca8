#!/usr/bin/python3
"""Validates the files that a desktop reads, and checks that they agree.

Usage: test-files.py APP_ID VERSION DESKTOP_FILE METAINFO MIME_PACKAGE
"""

import configparser
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

from support import DATA, main, need, run, same

APP_ID, VERSION = sys.argv[1:3]
DESKTOP, METAINFO, MIME = (Path(word).absolute() for word in sys.argv[3:])


def list_complaints(metainfo):
    need("appstreamcli")
    report = run("appstreamcli", "validate", "--no-net", metainfo, status=None)
    complaints = re.findall(r"^[EW]: \S+ +(\S+)", report.stdout, re.MULTILINE)
    assert complaints or report.returncode == 0, report.stdout + report.stderr
    return set(complaints)


def test_desktop_file():
    need("desktop-file-validate")
    same(run("desktop-file-validate", DESKTOP).stdout, "")


def test_metainfo():
    same(list_complaints(METAINFO) - {"url-homepage-missing"}, set())


def test_metainfo_with_addresses():
    site = "https://example.org"
    text = (DATA / f"{METAINFO.name}.in").read_text()
    text = text.replace("@HOMEPAGE@", f'<url type="homepage">{site}</url>')
    text = re.sub("@(IF|END)_SCREENSHOTS@", "", text.replace("@SCREENSHOTS_URL@", site))
    Path(METAINFO.name).write_text(text)

    same(list_complaints(METAINFO.name), set())
    same(
        {image.text for image in ElementTree.fromstring(text).iter("image")},
        {f"{site}/{file.name}" for file in (DATA / "screenshots").iterdir()},
    )


def test_files_agree():
    desktop = configparser.ConfigParser(interpolation=None)
    desktop.read(DESKTOP, encoding="utf-8")
    entry = desktop["Desktop Entry"]
    component = ElementTree.parse(METAINFO)
    types = {kind.get("type") for kind in ElementTree.parse(MIME).getroot()}

    same(component.findtext("id"), APP_ID)
    same(component.findtext("launchable"), DESKTOP.name)
    same(component.find("releases/release").get("version"), VERSION)
    same({kind.text for kind in component.iter("mediatype")}, types)
    same(set(entry["MimeType"].strip(";").split(";")), types)
    same(entry["Icon"], APP_ID)


def test_icons():
    for suffix, size in (("", 128), ("-symbolic", 16)):
        icon = ElementTree.parse(DATA / "icons" / f"{APP_ID}{suffix}.svg").getroot()
        same(icon.get("viewBox"), f"0 0 {size} {size}")


def test_mime_types():
    need("update-mime-database", "gio")
    Path("data/mime/packages").mkdir(parents=True)
    shutil.copy(MIME, "data/mime/packages")
    only_ours = {"XDG_DATA_DIRS": str(Path("data").absolute())}
    same(run("update-mime-database", "data/mime", **only_ours).stderr, "")

    for name, text, kind in (
        ("a.cl", "kernel void a() {}\n", "text/x-opencl-src"),
        ("a.kiln", "# A comment\n", "application/x-kiln-project"),
        ("unnamed", "[Kiln Project]\nVersion=1\n", "application/x-kiln-project"),
    ):
        Path(name).write_text(text)
        info = run("gio", "info", "-a", "standard::content-type", name, **only_ours)
        same(info.stdout.split()[-1], kind)


def test_schema():
    need("glib-compile-schemas")
    run("glib-compile-schemas", "--strict", "--dry-run", DATA)


main(globals())
