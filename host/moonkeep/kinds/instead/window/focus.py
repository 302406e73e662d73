"""Which link the pointer or the keyboard is on, and the scrolling of the page."""

from moonkeep.kinds.instead.page import Pane
from moonkeep.kinds.instead.theme import Box
from moonkeep.kinds.instead.window.stage import Stage
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input, next_round

LINES_A_NOTCH = 3


class Focus:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.pointer: Position | None = None
        """On the stage."""
        self.link: int | None = None
        """The one that the keyboard or a gamepad is on."""

    @property
    def lit(self) -> int | None:
        spread = self._stage.spread
        if self.link is not None or not (spread and self.pointer):
            return self.link
        return spread.link_at(self.pointer)

    def scrolls(self, given: Input) -> bool:
        """Also follows the pointer."""
        if given.position:
            self.pointer, self.link = self._stage.local(given.position), None
        elif given.means("leave"):
            self.pointer = None
        if not (spread := self._stage.spread):
            return False
        pointer, pane = self.pointer or (-1, -1), spread.story
        if given.means("scroll"):
            pane = spread.inventory if spread.inventory.box.holds(pointer) else pane
            pane.scroll_to(pane.scroll + given.wheel * LINES_A_NOTCH * pane.family.height)
            return True
        if given.means("click"):
            under = (arrow for arrow in spread.arrows() if arrow[2].box.holds(pointer))
            pane, step, _ = next(under, (pane, 0, None))
        else:
            step = given.step("page_up", "page_down")
        _turn_page(pane, step)
        return step != 0

    def step(self, step: int, scrolls: bool = False) -> None:
        """To the next link. With `scrolls`, text that lies before it is shown first."""
        if not (spread := self._stage.spread):
            return
        story, panes = spread.story, spread.panes[1:]
        shown = {word.link for pane in panes for word in pane.block.words}
        links = sorted((n for n in shown if n is not None), key=lambda n: (n < 0, abs(n)))
        link = next_round(links, self.link, step) if links else None
        place = self._find(link)
        lies_ahead = not place or place[0] is not story or not _shows(story, place[1])
        came_from_story = self.link is None or (self._find(self.link) or [story])[0] is story
        if not (scrolls and lies_ahead and came_from_story and _turn_page(story, step)):
            self.link = link
            self.reveal(link)

    def reveal(self, link: int | None) -> Box | None:
        """Scrolls to a link, and returns the place of its first word."""
        if not (place := self._find(link)):
            return None
        pane, box = place
        below = box.y + box.height - pane.box.y - pane.box.height
        pane.scroll_to(pane.scroll + min(box.y - pane.box.y, max(below, 0)))
        return (self._find(link) or place)[1]

    def _find(self, link: int | None) -> tuple[Pane, Box] | None:
        panes = self._stage.spread.panes if self._stage.spread and link is not None else []
        words = ((pane, word) for pane in panes for word in pane.block.words if word.link == link)
        return next(((pane, pane.box_of(word)) for pane, word in words), None)


def _shows(pane: Pane, box: Box) -> bool:
    return pane.box.y <= box.y <= pane.box.y + pane.box.height - box.height


def _turn_page(pane: Pane, step: int) -> bool:
    before = pane.scroll
    pane.scroll_to(before + step * max(pane.box.height - pane.family.height, 1))
    return pane.scroll != before
