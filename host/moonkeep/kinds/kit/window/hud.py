"""Draws the controls over the scene."""

import pygame

from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.kinds.kit.window.hints import bar_hint
from moonkeep.ui.canvas import menu_button
from moonkeep.ui.screen import Context


def draw_controls(frame: Frame, controls: Controls, context: Context) -> pygame.Rect:
    """A question, the way out of a cutscene, or the inventory. Returns what it covers."""
    view, shot, bar = controls.view, frame.shot, controls.bar
    controls.exit_button = pygame.Rect()
    if view.options or controls.prompt or view.cutscene or view.inventory_hidden:
        bar.hide()
    if controls.prompt:
        controls.prompt.draw(frame, context.using_gamepad)
        return controls.prompt.rect
    if controls.choices and view.options:
        controls.choices.draw(frame)
        return controls.choices.rect
    if view.cutscene:
        return _draw_exit(frame, controls, f"Skip scene ({context.key_for('back')})")
    if (walk := view.player_walk) and view.takes_clicks and shot.background and not shot.closeup:
        ring = pygame.Rect(0, 0, frame.px(26), frame.px(10))
        ring.center = frame.to_window(walk.path[-1])
        pygame.draw.ellipse(frame.surface, frame.theme.text, ring, frame.px(2))
    if not view.inventory_hidden:
        bar.draw(frame, [controls.held, controls.hovered])
        has_art = (shot.closeup or shot).background is not None
        bar.draw_hint(frame, bar_hint(view, context.using_gamepad, has_art))
    if shot.closeup and view.takes_clicks:
        _draw_exit(frame, controls, f"Back ({context.key_for('back')})")
    if not bar.rect:
        return controls.exit_button
    return bar.rect.move_to(left=frame.rect.left, width=frame.rect.width)


def draw_pointer(frame: Frame, controls: Controls) -> None:
    if controls.choices and not controls.view.options:
        controls.choices.draw(frame)
    elif label := controls.label:
        controls.pointer.draw(frame, label, controls.held)


def _draw_exit(frame: Frame, controls: Controls, words: str) -> pygame.Rect:
    """At the bottom right, off the bar and whatever else can be clicked."""
    font, margin, position = frame.font(18), frame.px(16), controls.pointer.position
    floor = controls.bar.rect.top or frame.rect.bottom
    corner = frame.rect.right - margin, floor - margin
    taken = [frame.to_rect(placed.hotspot) for placed in frame.shot.in_panels]
    taken += [controls.bar.rect, menu_button(frame.surface.size)]
    button = frame.tag(words, font, (2 * margin, margin), bottomright=corner)
    button = controls.exit_button = clear_of(button, taken, frame.rect)
    over = position and button.collidepoint(position)
    frame.plate(button)
    frame.box(button, frame.theme.edge, frame.px(8), outline=1)
    frame.write(words, font, frame.theme.accent if over else frame.theme.dim, center=button.center)
    return button
