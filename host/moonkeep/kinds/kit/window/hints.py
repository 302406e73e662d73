"""The words that tell a player what a click, a key or a button would do."""

from moonkeep.kinds.kit.view import Figure, View
from moonkeep.kinds.kit.window.verbs import (
    Deed,
    Hold,
    TakeControl,
    first_offers,
    second_offers,
    summary,
)
from moonkeep.ui.screen import Context

Label = tuple[str, str]
"""What a click would do, and a hint about what else there is."""


def label_for(
    view: View, context: Context, target: Figure | None, held: Figure | None, by_keys: bool
) -> Label | None:
    by_mouse, key = not (by_keys or context.using_gamepad), context.key_for
    if target is None:
        if held and view.item_verb:
            way_out = "Right-click to put it back" if by_mouse else f"{key('back')} puts it back"
            return Hold(held, view.item_verb).sentence, way_out
        return (f"{view.selected_verb.label}…", "") if view.selected_verb else None
    offers = first_offers(view, target, held, by_keys)
    if target.text and not held and len(offers) < 2 and not (target.draggable and by_keys):
        return "", ""  # a button says what it does, and a label would hide its neighbours
    if not offers:
        return target.label, ""
    first, sentence = offers[0], summary(offers, view.look_verb)
    if held:
        return sentence, "or choose something to use it with" if held.ref == target.ref else ""
    if isinstance(first, TakeControl):
        return sentence, f"{'RT' if context.using_gamepad else 'Page Down'} switches"
    if isinstance(first, Hold):
        sentence = f"{first.verb.label} {target.label}…"
    elif target.draggable and not by_keys:
        only_looks = list(target.verbs) == [view.look_verb]
        return f"Drag {target.label}", "" if only_looks else f"Click: {sentence}"
    elif target.shortcut and not context.using_gamepad:
        return sentence, f"Key: {target.shortcut.title()}"
    elif target.exit and by_mouse and view.player_walk:
        return sentence, "Double-click to hurry"
    others = second_offers(view, target)
    if not others or others == [first]:
        return sentence, ""
    looks = len(others) == 1 and isinstance(others[0], Deed) and others[0].verb == view.look_verb
    what = "to look" if looks else "for more"
    return (
        sentence,
        f"Right-click {what}" if by_mouse else f"{key('confirm')}, or {key('look')} {what}",
    )


def bar_hint(view: View, by_gamepad: bool, has_art: bool) -> str:
    if not view.takes_clicks:
        skip = "A skips a line" if by_gamepad else "Click to skip a line"
        return skip if view.busy and any(not line.ambient for line in view.lines) else ""
    if not has_art:
        return ""
    return "Y shows what there is" if by_gamepad else "Hold Space to see what you can click"
