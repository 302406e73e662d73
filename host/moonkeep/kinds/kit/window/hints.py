"""The words that tell a player what a click, a key or a button would do."""

from moonkeep.core.words import tr
from moonkeep.kinds.kit.view import Figure, Verb, View
from moonkeep.kinds.kit.window.offers import Offers
from moonkeep.kinds.kit.window.verbs import Ask, Command, Hold, TakeControl, summary
from moonkeep.ui.screen import Context

Label = tuple[str, str]
"""What a click would do, and a hint about what else there is."""


def label_for(offers: Offers, context: Context, target: Figure | None) -> Label | None:
    view, held, by_keys = offers.view, offers.held, offers.by_keys
    by_mouse, key = not (by_keys or context.using_gamepad), context.key_for
    clicks = offers.first(target) if target else []
    if target is None or (offers.verb and not clicks and not offers.held):
        return _waiting(offers, context)
    if target.text and not held and len(clicks) < 2 and not (target.draggable and by_keys):
        return "", ""  # a button says what it does, and a label would hide its neighbours
    if not clicks:
        return target.label, ""
    first, sentence = clicks[0], summary(clicks, view.look_verb)
    if held:
        return sentence, tr("or choose something to use it with") if held.ref == target.ref else ""
    if isinstance(first, TakeControl):
        return sentence, tr("{key} switches", key=key("page_down"))
    if offers.verb:
        return sentence, ""
    if isinstance(first, Hold):
        sentence = Command(first.verb, target).sentence + "…"
    elif target.draggable and not by_keys:
        only_looks = list(target.verbs) == [view.look_verb]
        dragging = tr("Drag {thing}", thing=target.label)
        return dragging, "" if only_looks else tr("Click: {action}", action=sentence)
    elif target.shortcut and not context.using_gamepad:
        return sentence, tr("Key: {key}", key=target.shortcut.title())
    elif target.exit and by_mouse and view.player_walk:
        return sentence, tr("Double-click to hurry")
    others = offers.second(target)
    if not others or others == [first]:
        return sentence, ""
    looks = len(others) == 1 and isinstance(others[0], Command) and others[0].verb == view.look_verb
    act, look = key("confirm"), key("look")
    if by_mouse:
        return sentence, tr("Right-click to look") if looks else tr("Right-click for more")
    if isinstance(first, Ask):
        return sentence, tr("{act} for the verbs, or {look} to look", act=act, look=look)
    if looks:
        return sentence, tr("{act}, or {look} to look", act=act, look=look)
    return sentence, tr("{act}, or {look} for more", act=act, look=look)


def asking_label(offers: Offers, subject: Figure, lit: Verb | None) -> Label:
    """While the verb coin or the verb bar asks what to do with something."""
    if lit and (choices := offers.with_verb(lit, subject)):
        return choices[0].sentence, ""
    return subject.label, tr("Choose a verb")


def drag_label(context: Context) -> Label:
    drop, back = context.key_for("confirm"), context.key_for("back")
    ways_out = tr("{drop} drops it, {back} puts it back", drop=drop, back=back)
    return tr("Move it with the arrows"), ways_out


def bar_hint(view: View, by_gamepad: bool, has_art: bool) -> str:
    if not view.takes_clicks:
        skip = tr("A skips a line") if by_gamepad else tr("Click to skip a line")
        return skip if view.busy and any(not line.ambient for line in view.lines) else ""
    if not has_art:
        return ""
    return tr("Y shows what there is") if by_gamepad else tr("Hold Space to see what you can click")


def _waiting(offers: Offers, context: Context) -> Label | None:
    """For a command that still lacks its thing."""
    verb = offers.verb or offers.view.selected_verb
    if offers.held and verb:
        way_out = tr("Right-click to put it back")
        if offers.by_keys or context.using_gamepad:
            way_out = tr("{key} puts it back", key=context.key_for("back"))
        return Hold(offers.held, verb).sentence, way_out
    if verb is None:
        return None
    return f"{verb.label}…", tr("Choose something that you carry") if verb.needs_item else ""
