"""Reads the manual's pages: their sections, code blocks and tables."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks_by_section(name):
    """The (language, text) of each code block, under each heading that has any."""
    parts = re.split(r"^## (.*)$", page(name), flags=re.MULTILINE)
    blocks = zip(parts[1::2], map(BLOCK.findall, parts[2::2]), strict=True)
    return {heading: found for heading, found in blocks if found}


def listed_under(header, *names):
    """The code spans in the first column of every table whose first header is this."""
    text = "\n".join(map(page, names))
    tables = re.findall(rf"^\| {header} \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    cells = (row.split("|")[1] for table in tables for row in table.splitlines())
    return [span for cell in cells for span in re.findall("`(.*?)`", cell)]
