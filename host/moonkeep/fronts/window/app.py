"""Opens the window and runs its loop."""

import gc
import sys
import threading
import time
import traceback
from collections.abc import Callable

import pygame

from moonkeep.core import signals
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.printable import printable
from moonkeep.core.protocol import Progress
from moonkeep.drawing.icon import window_icon
from moonkeep.fronts.window.shell import Shell
from moonkeep.ui.display import NoDisplayError, open_window, set_fullscreen
from moonkeep.ui.runner import EXPECTED, cause_of
from moonkeep.ui.screen import AddTools

__all__ = ["NoDisplayError", "run_window"]

FRAME = 1 / 60
THREAD_SWITCH = 0.0005


def run_window(
    make_playthrough: Callable[[Progress], Playthrough],
    game: Game,
    load: str | None,
    dev: bool,
    add_tools: AddTools | None = None,
) -> int:
    """Plays until the player quits, and returns the exit status."""
    # A frame gives up Python's lock several times, and must get it back sooner than by default.
    sys.setswitchinterval(THREAD_SWITCH)
    window, news = open_window(game.title, window_icon(game)), threading.Event()
    shell = Shell(make_playthrough, game, dev, news.set, add_tools)
    # A full collection would otherwise walk every module's objects, which takes over a frame.
    gc.freeze()
    failure = None
    try:
        shell.start(load)
        _loop(window, shell, news)
    except KeyboardInterrupt:
        pass
    except Exception as error:
        failure = error
    finally:
        signals.ignore()
        window.hide()
        problems = shell.close()
        pygame.quit()
    if failure:
        safe = [] if problems else ["Your saves are safe."]
        problems = [f"Moonkeep had to stop: {cause_of(failure)}", *problems, *safe]
        if not isinstance(failure, EXPECTED):
            traceback.print_exception(failure)
    for problem in problems:
        print(printable(problem, keep="\n\t"), file=sys.stderr)
    return 1 if problems else 0


def _loop(window: pygame.Window, shell: Shell, news: threading.Event) -> None:
    fullscreen = False
    redraw_at: float | None = 0
    shell.draw(window.get_surface())
    next_frame = time.monotonic()
    while not shell.session.quitting:
        changed = news.is_set()
        news.clear()
        shell.runner.deliver()
        for event in pygame.event.get():
            shell.handle(event)
            changed = True
        changed |= shell.settle()
        if fullscreen != shell.settings.fullscreen:
            fullscreen = not fullscreen
            set_fullscreen(window, fullscreen)
        if changed or (redraw_at is not None and redraw_at <= time.monotonic()):
            shell.draw(window.get_surface())
            window.flip()
            wait = shell.redraw_in()
            redraw_at = None if wait is None else time.monotonic() + wait
        # pygame.event.wait polls a thousand times a second, which costs more than this.
        next_frame = max(next_frame + FRAME, time.monotonic())
        time.sleep(max(0, next_frame - time.monotonic()))
