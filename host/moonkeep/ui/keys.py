"""Reading keys the same way on every system and layout."""

import pygame

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


def pressed(event: pygame.Event, *keys: int) -> bool:
    return event.type == pygame.KEYDOWN and event.key in keys


def clicked(event: pygame.Event, area: pygame.Rect) -> bool:
    is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    return is_click and area.collidepoint(event.pos)


def shortcut(event: pygame.Event, letter: str) -> bool:
    """Ctrl, or a Mac's Command, with a letter. AltGr also reports Ctrl, and is for typing."""
    if event.type != pygame.KEYDOWN or event.mod & pygame.KMOD_ALT:
        return False
    # A layout with no Latin letters has its shortcuts where a US keyboard has them.
    in_place = event.key > 127 and event.scancode == pygame.KSCAN_A + ord(letter) - ord("a")
    held = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    return bool(held and (event.key == ord(letter) or in_place))


def scrolls(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEWHEEL or pressed(event, pygame.K_PAGEUP, pygame.K_PAGEDOWN)


def chooses(event: pygame.Event) -> bool:
    """Enter or Space. Space counts once it is text, so that it is not also typed into a field."""
    return pressed(event, *ENTER) or (event.type == pygame.TEXTINPUT and event.text == " ")
