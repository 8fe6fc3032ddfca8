#!/usr/bin/python3
"""Checks that the manual's links, and the paths that it names, lead somewhere."""

import re

from support import SOURCE, main, same

MANUAL = sorted(SOURCE.glob("docs/**/*.md"))
PAGES = [*MANUAL, SOURCE / "README.md", SOURCE / "CHANGELOG.md"]


def read_prose(page):
    return re.sub(
        r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL
    )


def list_anchors(page):
    """Returns the anchors of the page's headings, as GitHub and GitLab spell them."""
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.MULTILINE)
    return [
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in headings
    ]


def list_links(page):
    """Returns the file and the anchor of each link that stays within the source tree."""
    links = re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", read_prose(page))
    return [
        ((page.parent / path).resolve() if path else page, anchor)
        for path, anchor in links
    ]


def test_links_lead_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {file}#{anchor}"
        for page in PAGES
        for file, anchor in list_links(page)
        if not file.exists() or (anchor and anchor not in list_anchors(file))
    ]
    same(broken, [])


def test_readme_lists_every_page():
    same(set(MANUAL) - {file for file, _ in list_links(SOURCE / "README.md")}, set())


def test_named_paths_exist():
    pattern = r"`((?:src|tests|data|docs|po|build-aux|flatpak)/[a-z0-9./-]*)[` ]"
    paths = {path for page in MANUAL for path in re.findall(pattern, read_prose(page))}
    same({path for path in paths if not (SOURCE / path).exists()}, set())


main(globals())
