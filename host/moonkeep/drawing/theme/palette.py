"""A whole palette from the few colours that a theme gives, with every pair of them readable."""

from collections.abc import Callable, Mapping

from moonkeep.drawing.colours import (
    CLEAR,
    LEGIBLE,
    Colour,
    mix,
    opposite,
    set_off,
    written,
)
from moonkeep.drawing.theme.model import Theme

GROUNDS = ("background", "panel", "raised", "hover")
INKS = ("dim", "faint", "accent", "danger", "good")
NAMES = (*GROUNDS, "edge", "text", *INKS, "letterbox")
# How far each lies from the background toward the text, where the theme does not say.
_SHARES = {"panel": 0.05, "raised": 0.12, "hover": 0.2, "edge": 0.32, "faint": 0.5, "dim": 0.72}
# It marks what cannot be chosen.
_FAINTEST = 2.0


def palette(given: Mapping[str, Colour], complain: Callable[[str, str], None]) -> dict[str, Colour]:
    """`complain` hears the name of each given colour that had to change, and why."""
    colours: dict[str, Colour] = {name: getattr(Theme, name) for name in NAMES} | dict(given)

    def mend(name: str, against: tuple[str, ...], least: float, toward: Colour) -> None:
        was, others = colours[name], [colours[other] for other in against]
        colours[name] = set_off(was, others, least, toward)
        if name in given and colours[name] != was:
            worst = next(o for o in against if set_off(was, [colours[o]], least, toward) != was)
            complain(
                name,
                f"is too like colors.{worst} for words to be read, so {written(colours[name])} "
                "is used. Write that, or a colour with more contrast.",
            )

    far = opposite(colours["background"])
    if "text" not in given and far != opposite(Theme.background):
        colours["text"] = mix(far, colours["background"], 0.1)
    mend("text", ("background",), CLEAR, far)
    background, text = colours["background"], colours["text"]
    if (background, text) != (Theme.background, Theme.text):
        colours |= {n: mix(background, text, s) for n, s in _SHARES.items() if n not in given}
    for name in GROUNDS[1:]:
        mend(name, ("text",), CLEAR, background)
    for name in INKS:
        mend(name, GROUNDS[:3], _FAINTEST if name == "faint" else LEGIBLE, text)
    return colours
