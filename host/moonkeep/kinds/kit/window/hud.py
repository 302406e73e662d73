"""Draws the controls over the scene, and below it. Its frames take in the verb bar."""

import pygame

from moonkeep.core.words import tr
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.kinds.kit.window.frame import Frame, clear_of
from moonkeep.kinds.kit.window.hints import bar_hint
from moonkeep.kinds.kit.window.pointer import draw_label
from moonkeep.kinds.kit.window.verb_bar import VerbBar
from moonkeep.kinds.kit.window.verb_coin import draw_coin
from moonkeep.ui.canvas import menu_button
from moonkeep.ui.screen import Context


def draw_controls(frame: Frame, controls: Controls, context: Context) -> pygame.Rect:
    """A question, the way out of a cutscene, or the inventory. Returns what it covers."""
    view, shot, bar, scene = controls.view, frame.shot, controls.bar, controls.frame.rect
    below = frame.rect.clip(frame.rect.move_to(top=scene.bottom))
    controls.exit_button = pygame.Rect()
    is_asked_or_watching = view.options or controls.prompt or view.cutscene
    if is_asked_or_watching or view.inventory_hidden:
        bar.hide()
    if is_asked_or_watching or not (below or controls.buttons.subject):
        controls.buttons.hide()
    if controls.prompt:
        controls.prompt.draw(frame, context.using_gamepad, below.height)
        return controls.prompt.rect
    if controls.choices and view.options:
        controls.choices.draw(frame, below.height)
        return controls.choices.rect
    back = context.key_for("back")
    if view.cutscene:
        return _draw_exit(frame, controls, tr("Skip scene ({key})", key=back), frame.rect)
    if (walk := view.player_walk) and view.takes_clicks and shot.background and not shot.closeup:
        ring = pygame.Rect(0, 0, frame.px(26), frame.px(10))
        ring.center = frame.to_window(walk.path[-1])
        pygame.draw.ellipse(frame.surface, frame.theme.text, ring, frame.px(2))
    hint = bar_hint(view, context.using_gamepad, (shot.closeup or shot).background is not None)
    is_put_away = frame.theme.inventory.hide and not (view.takes_clicks or bar.glimpse_left)
    if below:
        _draw_verb_bar(frame, below, controls, hint)
    elif is_put_away or not (bar.figures or shot.find(view.player)):  # as on a title card
        bar.hide()
    elif not view.inventory_hidden:
        bar.draw(frame, [controls.held, controls.hovered], controls.pointer.position)
        bar.draw_hint(frame, hint)
    if shot.closeup and view.takes_clicks:
        _draw_exit(frame, controls, tr("Back ({key})", key=back), scene)
    return bar.reach if bar.reach and not below else controls.exit_button


def draw_pointer(frame: Frame, controls: Controls) -> None:
    style, label, buttons = frame.theme.interface.style, controls.label, controls.buttons
    if controls.choices and not controls.view.options:
        controls.choices.draw(frame)
    elif label and buttons.subject and style == "verb-coin":
        draw_coin(frame, buttons)
        draw_label(frame, *label, buttons.rect.inflate(0, frame.px(12)))
    elif label:
        controls.pointer.draw(frame, ("", "") if style == "verb-bar" else label, controls.held)


def _draw_verb_bar(frame: Frame, rect: pygame.Rect, controls: Controls, hint: str) -> None:
    view, panel = controls.view, VerbBar(frame, rect)
    verbs, chosen = controls.offers.buttons, controls.verb or view.selected_verb
    rest = panel.draw_verbs(controls.buttons, verbs, chosen, view.takes_clicks)
    panel.write(controls.label or ("", hint))
    if not view.inventory_hidden:
        controls.bar.draw_grid(frame, rest, [controls.held, controls.hovered])


def _draw_exit(frame: Frame, controls: Controls, words: str, area: pygame.Rect) -> pygame.Rect:
    """At the bottom right of `area`, off the bar and whatever else can be clicked."""
    theme, margin, position = frame.theme, frame.px(16), controls.pointer.position
    (words, font), bar = frame.fitted(words, 18, area.width // 2), controls.bar.reach
    floor = bar.top if bar.width == area.width and bar.bottom == area.bottom else area.bottom
    taken = [frame.to_rect(placed.hotspot) for placed in frame.shot.in_panels]
    taken += [controls.bar.rect, menu_button(frame.surface.size)]
    corner = area.right - margin, floor - margin
    button = frame.tag(words, font, (2 * margin, margin), bottomright=corner)
    button = controls.exit_button = clear_of(button, taken, area)
    over = bool(position and button.collidepoint(position))
    if not (role := frame.framed("button", button, frame.px(10), lit=over)):
        frame.plate(button)
        frame.box(button, theme.edge, frame.px(8), outline=1)
    frame.write(
        words, font, theme.on(role, theme.accent if over else theme.dim), center=button.center
    )
    return button
