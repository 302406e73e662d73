"""The coloured papers."""

from PIL import ImageColor

INK, SLATE, BLUE, MIST = "#26385c", "#5b7fae", "#8fb0d8", "#d3e4f2"
WHITE, CREAM, SAND, DUNE = "#fffdf6", "#fff3d6", "#fbe2a9", "#f2c681"
SUN, ORANGE, CORAL, RED = "#ffcb3d", "#f99b3e", "#f4705a", "#de4438"
PINK, LILAC, PLUM = "#f9b3ab", "#9c9ae0", "#6a68bd"
LIME, LEAF, PINE, MINT = "#b5dc5c", "#62b85c", "#25896b", "#bfe8d2"
SKY, FOAM, SEA, DEEP = "#7fd2ea", "#93e2da", "#36bdc0", "#1690ab"
KRAFT, WOOD, BARK = "#dfa968", "#bd7c4a", "#83523a"
BUNTING = (CORAL, SUN, WHITE, SEA, PINK, LILAC)


def mix(first: str, second: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def dark(color: str, share: float = 0.18) -> str:
    return mix(color, "#4a2f5c", share)


def light(color: str, share: float = 0.3) -> str:
    return mix(color, WHITE, share)
