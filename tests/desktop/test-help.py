#!/usr/bin/python3
"""Checks the single HTML file that Help opens.

Usage: test-help.py MANUAL
"""

import re
import sys
from pathlib import Path

from support import SOURCE, main, same

HTML = Path(sys.argv[1]).read_text("utf-8")
ANCHORS = re.findall(r'<\w+ id="([^"]*)"', HTML)


def test_has_the_guide_and_the_reference():
    pages = [*SOURCE.glob("docs/guide/*.md"), *SOURCE.glob("docs/reference/*.md")]
    same(
        sorted(re.findall(r'<article id="([^"]*)"', HTML)),
        sorted(page.stem for page in pages),
    )


def test_links_stay_in_the_file():
    links = set(re.findall(r'href="(?!https://)([^"]*)"', HTML))
    assert "#running.values" in links
    same(links - {f"#{anchor}" for anchor in ANCHORS}, set())
    same(len(ANCHORS), len(set(ANCHORS)))


def test_pictures_are_inside():
    same(set(re.findall(r'src="([^,"]*)', HTML)), {"data:image/png;base64"})


def test_no_markdown_is_left():
    prose = re.sub(r"<code.*?</code>", "", HTML, flags=re.DOTALL)
    same(
        [line for line in prose.splitlines() if re.search(r"`|\*\*|\]\(|\||^- ", line)],
        [],
    )


main(globals())
