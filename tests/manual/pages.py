"""The manual's pages: their examples, their links and their headings."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.support.scenarios import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDE = ROOT / "docs/programming/writing-a-ruleset.md"
"""Its examples make up a package, which test_guide.py installs."""


@dataclass
class Example:
    place: str
    language: str
    text: str
    file: str = ""
    excuse: str = ""
    """Why it cannot be run."""


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    """Each code block, and each `<!-- run: … -->`, in the order of the page."""
    excuse = ""
    for token in _tokens(page):
        place = f"{page.name}:{token.map[0] + 1}" if token.map else ""
        comment = token.content if token.type == "html_block" else ""
        for command in re.findall(r"<!-- run: (.+?) -->", comment):
            yield Example(place, "sh", command)
        if token.type in ("fence", "code_block"):
            language, _, file = token.info.partition(" ")
            yield Example(place, language, token.content, file, excuse)
        excuse = "".join(re.findall(r"<!-- not run: (.+?) -->", comment, re.S))


def broken_links(page):
    parts = (part for token in _tokens(page) for part in token.children or [])
    targets = filter(None, (part.attrs.get("href") or part.attrs.get("src") for part in parts))
    return [target for target in targets if not _resolves(page, urlsplit(target))]


def _resolves(page, url):
    if url.scheme:
        return True
    file = page.parent / unquote(url.path) if url.path else page
    return file.exists() and (not url.fragment or unquote(url.fragment) in _anchors(file))


def _anchors(page):
    """As GitHub makes them."""
    tokens = _tokens(page)
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    texts = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
