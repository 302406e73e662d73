"""What self-voicing needs of a kit game beside its words: the thing pointed at, and time."""

from moonkeep.kinds.kit.view import View
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.screen import Context

# Early enough that the game's thread hears of it before the line ends.
HOLD_SECONDS = 0.15


def announce(canvas: Canvas, controls: Controls) -> None:
    target = controls.hovered
    if label := controls.label:
        sentence = label[0] or (target.text or target.label if target else "")
        canvas.announce(
            ". ".join(filter(None, [sentence, label[1]])), target.ref if target else None
        )


def holds_clock(view: View, context: Context) -> bool:
    """A line that is still being read stays on show.

    Only while the player can do nothing but wait, so that the setting wins them no race.
    """
    if not (context.voicing.has_news and view.busy) or view.options or view.prompt:
        return False
    ends = (line.ends for line in view.lines if not line.ambient)
    return any(context.runner.seconds_until(end) < HOLD_SECONDS for end in ends)
