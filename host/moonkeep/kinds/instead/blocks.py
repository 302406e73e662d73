"""Text that has been laid out: its lines, and the place of each word."""

from dataclasses import dataclass, field

from moonkeep.kinds.instead.lettering import Style


@dataclass
class Word:
    """Or an image."""

    text: str
    width: int
    height: int
    image: str | None = None
    style: Style = Style.PLAIN
    link: int | None = None
    x: int = 0
    y: int = 0
    after_space: bool = False
    level: float = 0.5


@dataclass
class Line:
    y: int
    align: str
    height: int = 0
    used: int = 0
    margins: tuple[int, int] = (0, 0)
    words: list[Word] = field(default_factory=list)


@dataclass
class Block:
    lines: list[Line] = field(default_factory=list)
    floats: list[Word] = field(default_factory=list)
    anchor: Line | None = None
    """Where the game asks the page to scroll to."""

    @property
    def words(self) -> list[Word]:
        return [*self.floats, *(word for line in self.lines for word in line.words)]

    @property
    def height(self) -> int:
        """Blank lines at the end do not count."""
        ends = [line.y + line.height for line in self.lines if line.words]
        return max([0, *ends, *(image.y + image.height for image in self.floats)])
