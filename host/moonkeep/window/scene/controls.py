"""Turns clicks and keys into the game's requests, and draws what the player points with."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from moonkeep.stage.shot import Shot, hotspot_at
from moonkeep.stage.view import Figure, View
from moonkeep.window import theme
from moonkeep.window.scene import parts
from moonkeep.window.scene.choices import Choices
from moonkeep.window.scene.inventory import InventoryBar, draw_icon
from moonkeep.window.scene.pictures import Pictures
from moonkeep.window.scene.verbs import Action, actions_for, summary
from moonkeep.window.scene.viewport import Viewport


class Controls:
    """Acts on what was last drawn, which is what the player aimed at."""

    def __init__(self, send: Callable[..., None]) -> None:
        self.bar = InventoryBar()
        self.choices: Choices | None = None
        self.skip_button = pygame.Rect()
        self._send = send
        self._view: View
        self._viewport: Viewport
        self._shot: Shot
        self._pictures: Pictures
        self._pointer: tuple[int, int] | None = None
        self._held: Figure | None = None
        self._dragging = False

    def show(self, view: View, before: View | None) -> None:
        """`before` is None after a load."""
        self._view = view
        self.bar.show(view.inventory)
        held = self._held.ref if self._held and before and self._free else None
        self._held = next((item for item in view.inventory if item.ref == held), None)
        if view.options:
            if not (self.choices and before and before.options == view.options):
                self.choices = Choices([option.text for option in view.options], self._answer)
        elif not before or before.options or view.busy or before.room.name != view.room.name:
            self.choices = None

    def aim(self, viewport: Viewport, pictures: Pictures, shot: Shot) -> None:
        self._viewport, self._pictures, self._shot = viewport, pictures, shot

    @property
    def hovered(self) -> Figure | None:
        if self._pointer is None or self.choices or not self._free:
            return None
        if item := self.bar.item_at(self._pointer):
            return item
        if not self._viewport.rect.collidepoint(self._pointer):
            return None
        point = self._viewport.to_room(self._pointer, self._shot.camera)
        placed = hotspot_at(self._shot, self._pictures.art, point)
        return placed.figure if placed else None

    @property
    def label(self) -> tuple[str, str] | None:
        """What a click would do, and a hint about what else there is."""
        target, held = self.hovered, self._held
        if target is None:
            return (f"Use {held.label} with…", "Right-click to put it back") if held else None
        if held is None and self._is_carried(target):
            return f"Use {target.label}…", "Right-click to look"
        actions = self._actions(target)
        if held:
            alone = held.ref == target.ref
            return summary(actions), "or choose something to use it with" if alone else ""
        return summary(actions), "" if actions[0].verb == "look" else "Right-click to look"

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = event.pos
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = None
        if self.choices and self.choices.handle(event):
            return True
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button in (
                pygame.BUTTON_LEFT,
                pygame.BUTTON_RIGHT,
            ):
                self._click(event.pos, left=event.button == pygame.BUTTON_LEFT)
            case pygame.MOUSEBUTTONUP if self._dragging:
                self._end_drag()
            case pygame.MOUSEWHEEL if not self.choices:
                self.bar.scroll(event.x - event.y)
            case pygame.KEYDOWN if event.key == pygame.K_PERIOD or event.unicode == ".":
                self._send("skip_line")
            case pygame.KEYDOWN if event.key == pygame.K_ESCAPE:
                return self._escape()
            case _:
                return False
        return True

    def draw_foot(self, surface: pygame.Surface) -> int:
        """The options, the way out of a cutscene, or the inventory. Returns the y above them."""
        viewport = self._viewport
        if self.choices and self._view.options:
            self.choices.draw(surface, viewport)
            return self.choices.rect.top
        if self._view.cutscene:
            self._draw_skip_button(surface)
            return self.skip_button.top
        self.bar.draw(surface, viewport, self._pictures, [self._held, self.hovered])
        return self.bar.rect.top

    def draw_pointer(self, surface: pygame.Surface) -> None:
        viewport = self._viewport
        if self.choices and not self._view.options:
            self.choices.draw(surface, viewport)
        if self._pointer is None or not (label := self.label):
            return
        near = pygame.Rect(0, 0, viewport.px(32), viewport.px(32)).move_to(center=self._pointer)
        if self._held and self.hovered is not self._held:
            side = self.bar.rect.height
            icon = pygame.Rect(near.center, (side, side))
            draw_icon(surface, viewport, self._pictures, self._held, icon)
        if self.bar.rect.collidepoint(self._pointer):
            near.top = self.bar.rect.top - viewport.px(6)
        _draw_label(surface, viewport, *label, near)

    @property
    def _free(self) -> bool:
        return not (self._view.busy or self._view.options)

    def _is_carried(self, figure: Figure) -> bool:
        return any(item.ref == figure.ref for item in self._view.inventory)

    def _actions(self, target: Figure) -> list[Action]:
        if self._held and self._held.ref != target.ref:
            return [Action("use", target, self._held)]
        return actions_for(target, self._is_carried(target))

    def _click(self, position: tuple[int, int], left: bool) -> None:
        if self._view.options:
            return
        if self._view.cutscene and self.skip_button.collidepoint(position):
            self._send("skip_cutscene")
        elif self._view.busy:
            self._send("skip_line")
        elif self.choices or (self._held and not left):
            self._put_away()
        elif left and self.bar.click(position):
            pass
        elif target := self.hovered:
            self._click_on(target, position, left)
        elif self._held:
            self._put_away()
        elif left and self._viewport.rect.collidepoint(position):
            x, y = self._viewport.to_room(position, self._shot.camera)
            self._send("walk", x=int(x), y=int(y))

    def _click_on(self, target: Figure, position: tuple[int, int], left: bool) -> None:
        actions = self._actions(target) if left else [Action("look", target)]
        if left and self._held is None and self._is_carried(target):
            self._held, self._dragging = target, True
        elif len(actions) == 1:
            self._act(actions[0])
        else:
            sentences = [action.sentence for action in actions]
            self._held = None
            self.choices = Choices(sentences, lambda index: self._act(actions[index]), position)

    def _end_drag(self) -> None:
        self._dragging, target = False, self.hovered
        if self._held and target and target.ref != self._held.ref:
            self._act(Action("use", target, self._held))

    def _escape(self) -> bool:
        if self._view.options:
            return False
        if self._view.cutscene:
            self._send("skip_cutscene")
        elif not (self._held or self.choices):
            return False
        self._put_away()
        return True

    def _put_away(self) -> None:
        self._held = self.choices = None

    def _act(self, action: Action) -> None:
        self._put_away()
        item = action.item.ref if action.item else None
        self._send("act", verb=action.verb, target=action.target.ref, item=item)

    def _answer(self, index: int) -> None:
        self._send("choose", id=self._view.options[index].id)
        # Closed at once, so that a double click cannot answer twice.
        self.choices, self._view = None, replace(self._view, options=[], busy=True)

    def _draw_skip_button(self, surface: pygame.Surface) -> None:
        viewport, margin = self._viewport, self._viewport.px(16)
        over = self._pointer is not None and self.skip_button.collidepoint(self._pointer)
        words = viewport.font(18).render("Skip scene (Esc)", theme.ACCENT if over else theme.DIM)
        corner = viewport.rect.move(-margin, -margin).bottomright
        self.skip_button = words.get_rect().inflate(2 * margin, margin).move_to(bottomright=corner)
        parts.plate(surface, viewport, self.skip_button)
        surface.blit(words, words.get_rect(center=self.skip_button.center))


def _draw_label(
    surface: pygame.Surface, viewport: Viewport, sentence: str, hint: str, near: pygame.Rect
) -> None:
    font = viewport.font(22)
    rows = [font.render(font.shorten(sentence, viewport.rect.width * 4 // 5), theme.TEXT)]
    rows += [viewport.font(15).render(hint, theme.DIM)] if hint else []
    inner = pygame.Rect(0, 0, max(row.width for row in rows), sum(row.height for row in rows))
    rect = inner.inflate(viewport.px(24), viewport.px(10)).move_to(midbottom=near.midtop)
    rect = parts.clear_of(rect, [near, theme.menu_button(surface.size)], viewport.rect)
    parts.plate(surface, viewport, rect)
    top = inner.move_to(center=rect.center).top
    for row in rows:
        surface.blit(row, row.get_rect(midtop=(rect.centerx, top)))
        top += row.height
