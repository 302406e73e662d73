"""Every relative link in the README and the manual leads to a file, and to a heading in it."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from docs.pages import BLOCK, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(r'\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"|^\[[^]]+\]: +(\S+)', re.MULTILINE)


def prose_of(path):
    return BLOCK.sub("", path.read_text("utf-8"))


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)$", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(source, link):
    parts = urlsplit(link)
    if parts.scheme:
        return True
    target = source.parent / unquote(parts.path) if parts.path else source
    return target.exists() and (not parts.fragment or parts.fragment in anchors_of(target))


def broken_links(path):
    links = map("".join, LINK.findall(re.sub(r"`[^`\n]*`", "", prose_of(path))))
    return [link for link in links if not leads_somewhere(path, link)]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(path):
    assert broken_links(path) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("## `Is` here\n[a](#is-here) [b](a.md#gone) ![c](c.png) `t[1](x)`\n")
    assert broken_links(path) == ["a.md#gone", "c.png"]
