"""The one palette. Each colour has a letter, so a ramp or a small picture is a string."""

from typing import NamedTuple

COLOURS = {
    "k": "0b0a1a",  # ink
    "n": "15152e",  # night
    "N": "1f2447",  # navy
    "i": "2c3566",  # indigo
    "d": "3f4f87",  # dusk
    "s": "5a72a8",  # steel
    "h": "86a0c8",  # haze
    "m": "bcd0e4",  # mist
    "w": "f4f6ee",  # white
    "g": "2a1b33",  # grape
    "p": "472c4c",  # plum
    "v": "514078",  # violet
    "u": "80507c",  # mauve
    "r": "b56c82",  # rose
    "e": "e59a88",  # peach
    "f": "f8c9a0",  # skin
    "C": "74494f",  # clay
    "z": "a67260",  # sand
    "b": "5c3230",  # bark
    "o": "8f5435",  # oak
    "t": "c48244",  # tan
    "a": "eab054",  # amber
    "y": "fbdc7c",  # gold
    "c": "fff3c0",  # cream
    "W": "7d2438",  # wine
    "R": "c23f3e",  # red
    "O": "ef7a3a",  # orange
    "P": "11252f",  # pine
    "F": "1a4044",  # fir
    "M": "2d6350",  # moss
    "L": "5c9455",  # leaf
    "l": "a8c468",  # lime
    "S": "23668a",  # sea
    "A": "45aeb4",  # aqua
    "Q": "9be3d4",  # foam
}


class Material(NamedTuple):
    """Ramps from dark to bright, under starlight and under a flame. No warm ramp: it glows."""

    cool: str
    warm: str = ""


SKY = Material("knNidshmw")
AFTERGLOW = Material("knNivurefc")
FLAME = Material("gWROayc")
LAMP = Material("gbotaycw")
MOONLIGHT = Material("dshmwc")
STONE = Material("knNidshm", "kgpCztay")
PLASTER = Material("knNidshm", "kgpCzefc")
PARCHMENT = Material("pCze", "pCze")
WOOD = Material("kngpvdsh", "kggbotay")
TIMBER = Material("kgpbotay", "kgpbotay")
BRASS = Material("kgbotayc", "kgbotayc")
IRON = Material("knNidshm", "kngpCzac")
TILE = Material("kngpvurf", "kgpWRROa")
CLOTH = Material("kgWWRROe", "kgWWRROe")
GRASS = Material("knPFMLlc", "knPFMLly")
FOLIAGE = Material("knPFSAQw", "knPFMLly")
WATER = Material("knNiSAQw", "knNiSAay")
