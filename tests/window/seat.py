"""The window's shell in this process, on SDL's invisible driver, with made-up input."""

import time

import pygame
from PIL import Image

from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.window.menu.grid import Grid
from moonkeep.fronts.window.shell import Shell
from moonkeep.kinds.registry import open_game
from moonkeep.tools.dev import DevScreen
from moonkeep_db import Store
from window.harness import box_of, wait_until


class Clock:
    """Stands in for `time.monotonic`. It runs as usual, and can be put forward."""

    def __init__(self):
        self._real, self.skipped = time.monotonic, 0

    def __call__(self):
        return self._real() + self.skipped

    def skip(self, seconds):
        self.skipped += seconds


class Seat:
    """Each action returns once the game has answered and the picture is up to date."""

    def __init__(self, path, saves, load=None, size=(960, 540), **options):
        self.game = open_game(path)
        self._store = Store(saves, self.game.id)
        self.surface = pygame.Surface(size).convert()

        def make_playthrough(progress):
            return Playthrough(self.game, self._store, seed=1, on_progress=progress, **options)

        dev = options.get("dev", False)
        add_tools = DevScreen if dev and self.game.kind.inspectable else None
        self.shell = Shell(make_playthrough, self.game, dev, lambda: None, add_tools)
        self.session = self.shell.session
        self.shell.start(load)
        self.shell.draw(self.surface)
        self.settle()

    def frame(self):
        self.shell.runner.deliver()
        for event in pygame.event.get():
            self.shell.handle(event)
        self.shell.settle()
        self.shell.draw(self.surface)

    def settle(self):
        self.frame()
        while self.shell.runner.busy or self.session.audio.loading:
            time.sleep(0.002)
            self.frame()

    def wait_until(self, condition, what):
        return wait_until(lambda: self.settle() or condition(), what)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))

    def press(self, *names):
        for name in names:
            *held, last = name.split("+")
            mod = sum(getattr(pygame, "KMOD_L" + word.upper()) for word in held)
            key = {"key": pygame.key.key_code(last), "mod": mod, "unicode": "", "scancode": 0}
            self.post(pygame.KEYDOWN, **key)
            self.post(pygame.KEYUP, **key)
            self.settle()

    def type(self, text):
        for character in text:
            self.post(pygame.TEXTINPUT, text=character)
        self.settle()

    def enter(self, *lines):
        for line in lines:
            self.type(line)
            self.press("return")

    def point(self, position):
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))
        self.settle()

    def click(self, target):
        """`target` is a place, or a control's label."""
        position = self.control(target).rect.center if isinstance(target, str) else target
        self.point(position)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=position, button=pygame.BUTTON_LEFT)
        self.settle()

    def choose(self, *labels):
        """By keyboard alone."""
        for label in labels:
            for _ in self.shell.stack.top.widgets:
                if not self.control(label).focused:
                    self.press("tab")
            assert self.control(label).focused
            self.press("return")

    def open(self, label):
        self.press("f10")
        self.choose(label)

    def close_window(self):
        self.post(pygame.QUIT)
        self.settle()

    def box_of(self, colour):
        pixels = pygame.image.tobytes(self.surface, "RGB")
        return box_of(Image.frombytes("RGB", self.surface.size, pixels), colour)

    def click_colour(self, colour):
        left, top, right, bottom = self.wait_until(lambda: self.box_of(colour), colour)
        self.click(((left + right) // 2, (top + bottom) // 2))

    def save(self, title):
        self.open("Save")
        self.press("return")
        self.enter(title)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.settle()

    def resize(self, size):
        self.surface = pygame.Surface(size).convert()
        self.settle()

    def control(self, label):
        (found,) = (one for one in self.shell.stack.pages[-1].widgets if one.label == label)
        return found

    @property
    def grid(self):
        (found,) = (one for one in self.shell.stack.pages[-1].widgets if isinstance(one, Grid))
        return found

    @property
    def page(self):
        """The name of the menu's top page, or None while the menu is closed."""
        return type(self.shell.stack.pages[-1]).__name__ if self.shell.stack.pages else None

    @property
    def notices(self):
        return self.session.notices.texts

    @property
    def commands(self):
        return self.ask(lambda playthrough: playthrough.recent_commands(100))

    def ask(self, job):
        """The result of `job`, which is given the Playthrough."""
        results = []
        self.shell.runner.call(job, results.append)
        self.settle()
        return results[0]

    def slots(self, kind=None):
        slots = self.ask(lambda playthrough: playthrough.store.slots())
        return [slot for slot in slots if kind in (None, slot.kind)]

    def close(self):
        problems = self.shell.close()
        self._store.close()
        return problems
