"""What a Playthrough shows."""

from artwork.sheets import colour_of
from moonkeep.core.protocol import Advance
from moonkeep.drawing.pictures import pictures_of
from moonkeep.kinds.kit import screenshot
from moonkeep.kinds.kit.requests import Act
from moonkeep.kinds.kit.shot import hotspot_at
from window.kit.views import shoot


def begin(play, script=1):
    """Starts a script, and lets no time pass."""
    return play.send(Act(verb="use", target=f"thing:{script}"))


def wait(play, ms):
    return play.send(Advance(ms=ms))


def picture(play):
    return screenshot.draw(play.game, play.view())


def shot(play):
    view = play.view()
    return shoot(play.game, view, view["now"])


def placed(play, label):
    return next(one for one in shot(play).placed if one.figure.label == label)


def hit(play, x, y):
    """The label of what a click at that point of the screen finds."""
    seen = shot(play)
    found = hotspot_at(
        seen, pictures_of(play.game.assets), (seen.origin[0] + x, seen.origin[1] + y)
    )
    return found and found.figure.label


def frame_in(play, cel):
    colour = pictures_of(play.game.assets).get(cel).getpixel((5, 5))[:3]
    return next(frame for frame in range(1, 9) if colour_of(frame) == colour)


def frames(play, label, length, step=50):
    """The frames that it shows from now on, each with how long."""
    shown = []
    for _ in range(length // step):
        frame = frame_in(play, placed(play, label).cel)
        lasted = shown.pop()[1] if shown and shown[-1][0] == frame else 0
        shown.append((frame, lasted + step))
        wait(play, step)
    return shown
