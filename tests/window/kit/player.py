"""Plays a kit game in the shell with the mouse, on a clock that moves only when it is told to."""

from itertools import product

import pygame

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Walk
from window.seat import Seat


class Player(Seat):
    def __init__(self, path, saves, **options):
        super().__init__(path, saves, **options)
        self.shell.runner.set_paused = lambda paused: None
        self.choose("New Game")

    @property
    def scene(self):
        return getattr(self.shell.screen, "scene", self.shell.screen)

    @property
    def view(self):
        return self.scene.view

    @property
    def controls(self):
        return self.scene.controls

    @property
    def lines(self):
        return [line.text for line in self.view.lines]

    @property
    def shown(self):
        return [line.text for line in self.scene.spoken]

    @property
    def carried(self):
        return [item.label for item in self.view.inventory]

    @property
    def panels(self):
        return [panel.name for panel in self.view.panels]

    def send(self, request):
        self.shell.runner.send(request)
        self.settle()

    def wait(self, ms):
        self.send(Advance(ms=ms))

    def play_out(self):
        """Waits until the player has the floor, and returns what was said meanwhile."""
        heard = []
        while (status := self.session.status) and status.in_turn:
            heard += [line for line in self.view.lines if line not in heard]
            self.wait(status.next_wake)
        while self.scene.camera.moving:
            self.wait(500)
        return [line.text for line in heard]

    def placed(self, label):
        shot = self.scene.frame.shot
        return next(each for each in (*shot.in_panels, *shot.placed) if each.figure.label == label)

    def on_screen(self, x, y):
        frame = self.scene.frame
        return frame.to_window((x, y))

    def place_of(self, label):
        """A point of the window at which a click would hit it, or None."""
        for item in self.view.inventory:
            if item.label == label:
                return self.controls.bar.slots[item.ref].center
        box = self.placed(label).hotspot
        for across, down in product((0.5, 0.3, 0.7, 0.1, 0.9), repeat=2):
            point = self.on_screen(box.x + box.width * across, box.y + box.height * down)
            found = self.controls.pointer.figure_at(self.controls.frame, point)
            if found and found.label == label:
                return point
        return None

    def point_at(self, label):
        self.point(self.place_of(label))

    def click_on(self, label, button=pygame.BUTTON_LEFT):
        """Walks toward it first if it is out of sight."""
        position = self.place_of(label)
        if position is None:
            self.send(Walk(x=self.placed(label).hotspot.centre[0], y=150))
            self.play_out()
            position = self.place_of(label)
        self.click(position, button)

    def click(self, position, button=pygame.BUTTON_LEFT):
        """The mouse comes from elsewhere, so that it is no double click."""
        self.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(0, 0), buttons=(0, 0, 0))
        self.click_again(position, button)

    def click_again(self, position, button=pygame.BUTTON_LEFT):
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
        self.settle()

    def drag(self, start, end):
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        self.point(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
        self.settle()

    def pick(self, number):
        self.click(self.controls.choices.rows[number - 1].center)

    def use(self, item, target):
        self.click_on(item)
        self.click_on(target)

    def do(self, command):
        """Makes the clicks for a command as the text front would take it."""
        verb, _, rest = command.partition(" ")
        if command.isdecimal():
            self.pick(int(command))
        elif verb == "/wait":
            self.wait(int(rest) * 1000)
        elif " with " in rest:
            self.use(*map(self._label, rest.split(" with ")))
        else:
            button = pygame.BUTTON_RIGHT if verb == "look" else pygame.BUTTON_LEFT
            self.click_on(self._label(rest), button)

    def _label(self, noun):
        figures = [*self.view.inventory, *self.view.figures]
        return next(
            each.label
            for each in figures
            if noun in (each.label, each.ref.partition(":")[2].split("/")[-1].split("#")[0])
        )
