"""What the window asks of a kit game. lua/moonkeep/kit/requests.lua serves these."""

from moonkeep.core.protocol import Request


class Act(Request[None]):
    """A verb on a figure, or with `item` a carried thing used on it."""

    verb: str
    target: str | None = None
    item: str | None = None


class Walk(Request[None]):
    x: float
    y: float


class Drag(Request[None]):
    """Lets go of a figure in a close-up or an overlay, with its own x and y at this point."""

    target: str
    x: float
    y: float


class Back(Request[None]):
    """Closes the close-up."""


class Switch(Request[None]):
    player: str


class Answer(Request[None]):
    """What the player typed at a prompt."""

    text: str


class Choose(Request[None]):
    id: str


class SkipLine(Request[None]):
    pass


class SkipCutscene(Request[None]):
    pass


class Verbs(Request[list[str]]):
    """How each verb is typed, as in "use X [with Y]"."""
