"""A gamepad that SDL makes up, and reports as it would a real one."""

from ctypes import c_int, c_int16, c_uint8, c_void_p

import pygame

from moonkeep.ui import sdl

GAME_CONTROLLER, AXES, BUTTONS = 1, 6, 15
NAMES = {"LB": "LEFTSHOULDER", "RB": "RIGHTSHOULDER"} | {
    way: f"DPAD_{way.upper()}" for way in ("Up", "Down", "Left", "Right")
}


class Pad:
    def __init__(self):
        pygame.joystick.init()
        attach = sdl.function("SDL_JoystickAttachVirtual", c_int, c_int, c_int, c_int, c_int)
        self._index = attach(GAME_CONTROLLER, AXES, BUTTONS, 0)
        self._joystick = sdl.function("SDL_JoystickOpen", c_void_p, c_int)(self._index)
        self.seat = None

    def hold(self, name, down=True):
        button = getattr(pygame, "CONTROLLER_BUTTON_" + NAMES.get(name, name).upper())
        set_button = sdl.function("SDL_JoystickSetVirtualButton", c_int, c_void_p, c_int, c_uint8)
        set_button(self._joystick, button, down)
        self.seat.settle()

    def press(self, *names):
        for name in names:
            self.hold(name)
            self.hold(name, down=False)

    def tilt(self, axis, amount):
        set_axis = sdl.function("SDL_JoystickSetVirtualAxis", c_int, c_void_p, c_int, c_int16)
        set_axis(self._joystick, getattr(pygame, f"CONTROLLER_AXIS_{axis}"), int(amount * 32767))
        self.seat.settle()

    def choose(self, *labels):
        for label in labels:
            for _ in self.seat.shell.stack.top.widgets:
                if not self.seat.control(label).focused:
                    self.press("RB")
            assert self.seat.control(label).focused
            self.press("A")

    def unplug(self):
        if self._joystick:
            sdl.function("SDL_JoystickClose", None, c_void_p)(self._joystick)
            sdl.function("SDL_JoystickDetachVirtual", c_int, c_int)(self._index)
            self._joystick = None
