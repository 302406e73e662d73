"""Shows an INSTEAD game's view."""

from typing import Any, Literal

from moonkeep.drawing.theme import Colour
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.instead.view import View, read_view
from moonkeep.kinds.instead.window.controls import Controls
from moonkeep.kinds.instead.window.panes import Panes
from moonkeep.kinds.instead.window.sounds import Sounds
from moonkeep.ui.canvas import Canvas, ending_bar
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context, Screen

# To the top, to the last move's words, or up to those if they are above what shows.
_Scroll = Literal["top", "newest", "back"]


class InsteadScreen(Screen):
    def __init__(self, context: Context) -> None:
        self._context, self._sounds = context, Sounds(context.audio)
        self.panes = Panes(context.game.assets)
        self.view: View
        self.controls: Controls
        self._sent: dict[str, Any] | None = None
        self._ended = self._has_carried = False
        self._arranged_for: object = None
        self._scroll: _Scroll | None = None

    def show(self, update: Update) -> None:
        before = None if update.fresh or self._sent is None else self.view
        if before is None or update.view != self._sent:
            self._sent, self.view, self._arranged_for = update.view, read_view(update.view), None
        if before is None:
            self.controls = Controls(self._context.runner, self.panes, self.view)
        self.controls.turn_to(self.view)
        self._ended = update.status.ended is not None
        # The panel stays once it has come, so that the words do not move from side to side.
        self._has_carried = bool(self.view.inventory) or (self._has_carried and not update.fresh)
        self._scroll = _scroll_between(before, self.view) or self._scroll
        self._sounds.follow(self.view, update)

    def handle(self, given: Input) -> bool:
        return self.controls.scrolls(given) or (not self._ended and self.controls.plays(given))

    def draw(self, canvas: Canvas) -> None:
        self._arrange(canvas)
        canvas.surface.fill(canvas.theme.background)
        self._draw_frame(canvas)
        lit = self.controls.lit
        for pane in self.panes.all:
            pane.draw(canvas, lit, self._ink_of)
        if self.view.takes_typing:
            self._draw_prompt(canvas)
        if intent := self._intent(lit):
            self._draw_intent(canvas, intent)

    def _arrange(self, canvas: Canvas) -> None:
        size, text_size = canvas.rect.size, self._context.settings.text_size
        if self._arranged_for != (size, text_size, self._ended):
            self._arranged_for = size, text_size, self._ended
            free = canvas.rect.move_to(height=ending_bar(size).top if self._ended else size[1])
            within = Canvas(canvas.surface.subsurface(free), canvas.theme)
            self.panes.arrange(within, self.view, text_size, self._has_carried)
        if self._scroll:
            scroller, newest = self.panes.story.scroller, self.panes.newest_top
            offsets = {"top": 0, "newest": newest, "back": min(scroller.offset, newest)}
            scroller.scroll_to(offsets[self._scroll])
            self._scroll = None

    def _ink_of(self, link: int) -> Colour:
        held, theme = self.controls.held, self._context.theme
        if link == held:
            return theme.good
        return theme.faint if held and not self.controls.can_be_used_on(link) else theme.accent

    def _draw_frame(self, canvas: Canvas) -> None:
        panes, theme = self.panes, canvas.theme
        font = canvas.font(24, theme.heading_face)
        title = font.shorten(self.view.title, panes.header.width - 2 * canvas.px(40))
        ink = theme.accent if self.controls.on_title else theme.text
        canvas.write(title, font, ink, center=panes.header.center)
        if panes.sidebar:
            canvas.surface.fill(theme.panel, panes.sidebar)
            start = panes.inventory.rect.left, panes.header.centery
            canvas.write("INVENTORY", canvas.font(14, theme.heading_face), theme.dim, midleft=start)

    def _draw_prompt(self, canvas: Canvas) -> None:
        prompt, editor = self.panes.prompt, self.controls.editor
        editor.font, inside = Font(self.panes.text_size), prompt.inflate(-canvas.px(28), 0)
        canvas.box(prompt, canvas.theme.raised, canvas.px(10))
        sign = canvas.write("› ", editor.font, canvas.theme.text, midleft=inside.midleft)
        editor.draw_text(canvas, inside.move_to(left=sign.right, width=inside.width - sign.width))

    def _intent(self, lit: int | None) -> str | None:
        """What the next click will do, where that is not plain."""
        links, held = self.view.links, self.controls.held
        if not held:
            return "Look around" if self.controls.on_title else None
        if lit == held:
            return f"Use {links[held].label}, or choose what to use it on"
        target = f" {links[lit].label}" if lit and self.controls.can_be_used_on(lit) else "…"
        return f"Use {links[held].label} on{target}"

    def _draw_intent(self, canvas: Canvas, intent: str) -> None:
        px, font, (x, y) = canvas.px, canvas.font(16), self.controls.pointer
        intent = font.shorten(intent, canvas.rect.width // 2)
        word = self.panes.reveal(self.controls.focus) if self.controls.focus else None
        corner = (word.left, word.bottom + px(4)) if word else (x, y + px(22))
        plate = canvas.tag(intent, font, (px(20), px(10)), topleft=corner).clamp(canvas.rect)
        canvas.box(plate, canvas.theme.hover, px(8))
        canvas.write(intent, font, canvas.theme.text, center=plate.center)


def _scroll_between(before: View | None, view: View) -> _Scroll | None:
    if view.takes_typing:
        return "newest" if before is None or before.passages != view.passages else None
    if before is None or (before.title, before.picture) != (view.title, view.picture):
        return "top"
    return "back" if before.moves != view.moves else None
