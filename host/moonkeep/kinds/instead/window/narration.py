"""What self-voicing reads of an INSTEAD game's page, beside the news that the game tells."""

from collections.abc import Iterable
from functools import partial

from moonkeep.core.words import tr
from moonkeep.drawing.lines import MARKS
from moonkeep.kinds.instead.blocks import Word
from moonkeep.kinds.instead.page import PageLayout
from moonkeep.kinds.instead.view import View
from moonkeep.kinds.instead.window.controls import Controls
from moonkeep.ui.announcements import Announcement, listed
from moonkeep.ui.canvas import Canvas


def announce(canvas: Canvas, spread: PageLayout, view: View, controls: Controls) -> None:
    canvas.announced.append(Announcement("", survey=partial(_survey, spread, view)))
    if "typing" in view.takes:
        controls.prompt.editor.announce(canvas)
    held, lit = view.links.get(controls.held or 0), controls.focus.lit
    if held:
        canvas.announce(tr("Holding {item}. Choose what to use it on.", item=held.label))
    if lit is not None:
        canvas.announce(_link(spread, view, lit), lit)


def story(spread: PageLayout) -> str:
    return " ".join(_joined(line.words) for line in spread.story.block.lines).strip()


def _link(spread: PageLayout, view: View, number: int) -> str:
    if not (link := view.links.get(number)):
        words = (word for pane in spread.panes for word in pane.block.words)
        return _joined(word for word in words if word.link == number)
    if link.kind == "way":
        return tr("{name}, exit", name=link.label)
    return tr("{name}, carried", name=link.label) if link.kind == "item" else link.label


def _survey(spread: PageLayout, view: View) -> list[str]:
    links = view.links.values()
    return [
        view.title,
        story(spread),
        listed(tr("Exits: {list}."), (link.label for link in links if link.kind == "way")),
        listed(tr("You carry: {list}."), (link.label for link in links if link.kind == "item")),
    ]


def _joined(words: Iterable[Word]) -> str:
    return "".join(" " * word.after_space + word.text.strip(MARKS) for word in words).strip()
