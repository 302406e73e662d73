"""Draws the puzzle dependency chart."""

import textwrap
from html import escape
from itertools import cycle
from pathlib import Path

import graphviz

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.printable import printable
from moonkeep.tools.solve.puzzles import Step, split_into_acts

FONT = "Helvetica,Arial,sans-serif"
INK, FAINT, PAPER, NIGHT, GOLD = "#23283c", "#6b7189", "#fbfaf6", "#262c4a", "#fbdc7c"
# A fill and a border for each room.
TINTS = (
    ("#dcebfa", "#7ba7d4"),
    ("#fde8d2", "#dba368"),
    ("#dcf2e2", "#78b98b"),
    ("#ebe2f8", "#a58cd0"),
    ("#fbe0e4", "#d98a98"),
    ("#d8f1f1", "#6db5b5"),
    ("#f4f0cf", "#bdb162"),
    ("#e6e7ec", "#9a9eb0"),
)
LEGEND = "Each arrow leads from a step to one that needs it"
LINE_LENGTH = 28


def write_chart(title: str, steps: list[Step], path: Path) -> Path:
    """Writes SVG, or DOT if `path` asks for it or Graphviz is missing. Returns the file."""
    chart = draw(title, steps)
    content = chart.source
    if path.suffix.lower() != ".dot":
        try:
            content = chart.pipe(format="svg", encoding="utf-8", quiet=True)
        except (graphviz.ExecutableNotFound, graphviz.CalledProcessError):
            path = path.with_suffix(".dot")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    except OSError as error:
        raise MoonkeepError(f"Could not write the chart to {path}: {error.strerror}.") from error
    return path


def draw(title: str, steps: list[Step]) -> graphviz.Digraph:
    chart = graphviz.Digraph(
        graph_attr={
            "label": _rows([_text(title, 20, INK, bold=True), _text(LEGEND, 11, FAINT), " "]),
            "labelloc": "t",
            "fontname": FONT,
            "bgcolor": PAPER,
            "pad": "0.35",
            "nodesep": "0.3",
            "ranksep": "0.3",
        },
        node_attr={
            "shape": "box",
            "style": "rounded,filled",
            "fontname": FONT,
            "margin": "0.16,0.05",
            "width": "2.6",
            "penwidth": "1.2",
        },
        edge_attr={"color": "#8b90a6", "arrowsize": "0.7", "penwidth": "1.3"},
    )
    rooms = dict.fromkeys(step.opens or step.room for step in steps)
    tints = dict(zip(rooms, cycle(TINTS), strict=False))
    names = {step: f"step{number}" for number, step in enumerate(steps, 1)}
    acts = split_into_acts(steps)
    for number, act in enumerate(acts, 1):
        frame = graphviz.Digraph(f"cluster_{number}" if acts[1:] else None)
        if acts[1:]:
            heading = _rows([_text(f"Act {number}", 32, INK, bold=True)])
            frame.attr(label=heading, labeljust="l", style="rounded", color=FAINT, margin="20")
        for step in act:
            fill, border = (NIGHT, NIGHT) if step.wins else tints[step.opens or step.room]
            frame.node(names[step], _label(step), fillcolor=fill, color=border, tooltip=" ")
        chart.subgraph(frame)
    for step, name in names.items():
        chart.edges((names[needed], name) for needed in step.needs)
    return chart


def _label(step: Step) -> str:
    words = f"reach {step.opens}" if step.opens else step.words
    words += f" ×{step.times}" if step.times > 1 else ""
    notes = [
        step.words if step.opens else step.room,
        step.dialogue and f"dialogue {step.dialogue}",
        step.gains and f"gives {', '.join(step.gains)}",
        step.wins and "wins the game",
    ]
    ink, faint = (GOLD, PAPER) if step.wins else (INK, FAINT)
    lines = [_text(line, 13, ink, bold=True) for line in textwrap.wrap(words, LINE_LENGTH)]
    return _rows([*lines, _text(" · ".join(it for it in notes if isinstance(it, str)), 10, faint)])


def _rows(lines: list[str]) -> str:
    rows = "".join(f"<tr><td>{line}</td></tr>" for line in lines)
    return f'<<table border="0" cellspacing="1" cellpadding="1">{rows}</table>>'


def _text(words: str, size: int, colour: str, bold: bool = False) -> str:
    # Graphviz reads backslashes even in HTML labels.
    safe = escape(printable(words)).replace("\\", "\\\\") or " "
    return f'<font point-size="{size}" color="{colour}">{f"<b>{safe}</b>" if bold else safe}</font>'
