#!/usr/bin/env python3
"""Joins the manual's pages into one HTML file that needs no other.

In a Flatpak, the portal hands the browser a single file, so even the pictures go inside it.

usage: join-pages.py MARKDOWN_PY OUTPUT TEMPLATE PAGE...
"""

import base64
import itertools
import re
import string
import subprocess
import sys
from pathlib import Path

EXTENSIONS = ["-x", "tables", "-x", "fenced_code", "-x", "toc"]


def convert(markdown_py: str, page: Path, pages: list[Path]) -> str:
    """Returns the page as HTML. Its anchors start with its name, to tell them from others'."""

    def relink(link: re.Match[str]) -> str:
        path, anchor, text = link.groups()
        target = (page.parent / path).resolve() if path else page
        if target not in pages:
            source = target.relative_to(page.parents[2])
            return f"{text} (in <code>{source}</code> of Kiln’s source)"
        name = f"{target.stem}.{anchor}" if anchor else target.stem
        return f'<a href="#{name}">{text}</a>'

    def embed(picture: re.Match[str]) -> str:
        data = base64.b64encode((page.parent / picture[1]).read_bytes()).decode()
        return f'src="data:image/png;base64,{data}"'

    html = subprocess.check_output([markdown_py, *EXTENSIONS, page], encoding="utf-8")
    html = re.sub(r'(<h\d id=")', rf"\1{page.stem}.", html)
    html = re.sub(
        r'<a href="(?!https:)([^"#]*)#?([^"]*)">(.*?)</a>',
        relink,
        html,
        flags=re.DOTALL,
    )
    return re.sub(r'src="([^"]*\.png)"', embed, html)


def list_contents(texts: dict[Path, str]) -> str:
    """Returns a list of the pages for each of their folders."""
    lines = []
    for folder, pages in itertools.groupby(texts, lambda page: page.parent.name):
        lines += [f"<h2>{folder.capitalize()}</h2>", "<ul>"]
        for page in pages:
            title = re.findall(r"<h1[^>]*>(.*)</h1>", texts[page])[0]
            lines.append(f'<li><a href="#{page.stem}">{title}</a></li>')
        lines.append("</ul>")
    return "\n".join(lines)


def main(markdown_py: str, output: str, template: str, *paths: str) -> None:
    pages = [Path(path).resolve() for path in paths]
    texts = {page: convert(markdown_py, page, pages) for page in pages}
    articles = [
        f'<article id="{page.stem}">\n{text}\n</article>'
        for page, text in texts.items()
    ]
    manual = string.Template(Path(template).read_text("utf-8")).substitute(
        contents=list_contents(texts), pages="\n".join(articles)
    )
    Path(output).write_text(manual, "utf-8")


main(*sys.argv[1:])
