"""What self-voicing needs of a kit game beside its words: the thing pointed at, and time."""

from functools import partial

from moonkeep.core.words import tr
from moonkeep.kinds.kit.view import Figure, View
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.ui.announcements import Announcement, listed
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.screen import Context

# Early enough that the game's thread hears of it before the line ends.
HOLD_SECONDS = 0.15


def announce(canvas: Canvas, controls: Controls) -> None:
    canvas.announced.append(Announcement("", survey=partial(_survey, controls.view)))
    target = controls.hovered
    if label := controls.label:
        sentence = label[0] or (target.text or target.label if target else "")
        canvas.announce(
            ". ".join(filter(None, [sentence, label[1]])), target.ref if target else None
        )


def _survey(view: View) -> list[str]:
    """A close-up hides the room, and overlays lie on top of either."""
    place, figures = view.closeup or view.room, (view.closeup or view).figures
    seen = [one for one in (*figures, *view.on_overlays) if one.ref != view.player]
    carried = () if view.inventory_hidden else view.inventory
    return [
        place.label,
        place.look or "",
        listed(tr("Here: {list}."), (_name(one) for one in seen if not one.exit)),
        listed(tr("Exits: {list}."), (_name(one) for one in seen if one.exit)),
        listed(tr("You carry: {list}."), map(_name, carried)),
        *(f"{number}. {option.text}" for number, option in enumerate(view.options, start=1)),
        view.prompt or "",
    ]


def _name(figure: Figure) -> str:
    label = "" if figure.scenery else figure.label
    return ": ".join(dict.fromkeys(filter(None, [label, figure.text])))


def holds_clock(view: View, context: Context) -> bool:
    """A line that is still being read stays on show.

    Only while the player can do nothing but wait, so that the setting wins them no race.
    """
    if not (context.voicing.has_news and view.busy) or view.options or view.prompt:
        return False
    ends = (line.ends for line in view.lines if not line.ambient)
    return any(context.runner.seconds_until(end) < HOLD_SECONDS for end in ends)
