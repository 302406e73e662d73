"""The characters' animations, portraits and icons."""

from collections.abc import Callable
from functools import partial

from aseprite import Tags, export
from cast import crab, frog, gull, heron, tortoise, whale_face
from palette import BARK, FOAM, LILAC, PINK, PLUM, SEA, SKY, SUN, WHITE, light
from paper import Sheet
from PIL import ImageChops
from props import sail
from shapes import arc, blob, oval, polygon, scallops

IDLE = [
    (900, {}),
    (180, {"bob": 1}),
    (800, {"bob": 2}),
    (180, {"bob": 1}),
    (700, {}),
    (130, {"lid": 1}),
]
BLINK = [(2200, {}), (130, {"lid": 1})]
MOUTHS = (0.5, 1, 0.5, 0, 1, 0)


def talk(gesture: str = "bob", size: float = 1) -> list[tuple[int, dict[str, float]]]:
    return [(120, {"mouth": mouth, gesture: mouth * size}) for mouth in MOUTHS]


def short(s: Sheet, gliding: float = 0, **pose: float) -> None:
    if gliding:
        s.line(BARK, 2, polygon(-88, -168, -42, -78), polygon(88, -168, 40, -80))
        sail(s, arc(0, -168, 90, 70, 180, 360) + scallops(-90, 90, -168, 45, -9)[::-1], 0, -200)
    frog(s, **pose)


def prompt(s: Sheet, **pose: float) -> None:
    with s.at(0, 0, flip=True):
        tortoise(s, **pose)


def isla(s: Sheet, **pose: float) -> None:
    s.cut(LILAC, blob(-200, -50, -20, -104, 130, -70, 176, 40, 130, 150, -200, 150), to=PLUM)
    whale_face(s, **pose)


def portrait(
    name: str, draw: Callable[..., None], ground: str, x: float, y: float, zoom: float
) -> None:
    def badge(s: Sheet, **pose: float) -> None:
        s.cut(WHITE, oval(0, -66, 62))
        window = s.cut(light(ground, 0.45), oval(0, -66, 57), to=ground, lift=0)
        sitter = Sheet(132, 132, -66, -66)
        with sitter.at(-x * zoom, -y * zoom, zoom=zoom):
            draw(sitter, **pose)
        hole = window.mask.crop((-window.left, -window.top, 132 - window.left, 132 - window.top))
        sitter.image.putalpha(ImageChops.multiply(sitter.image.getchannel("A"), hole))
        s.image.alpha_composite(sitter.image)

    export(f"portraits/{name}", badge, (132, 132, 66, 132), {"idle": BLINK, "talk": talk()})
    if name in ("long", "short"):
        icon = Sheet(132, 132, -66, -132)
        badge(icon)
        icon.save(f"icons/{name}")


def make() -> None:
    resting = {"idle": BLINK, "talk": talk()}
    long_tags: Tags = {
        "idle": IDLE,
        "talk": talk("wing", 0.5),
        "walk": [(65, {"step": frame / 10}) for frame in range(10)],
        "reach": [
            (90, {"reach": 0.5}),
            (300, {"reach": 1, "mouth": 1}),
            (200, {"reach": 1}),
            (90, {"reach": 0.5}),
        ],
        "stoop": [(90, {"reach": -0.5}), (450, {"reach": -1}), (90, {"reach": -0.5})],
        "stamp": [
            (110, {"knee": 0.5, "wing": 0.5}),
            (550, {"knee": 1, "wing": 1.4}),
            (60, {"knee": 0.5, "wing": 0.5}),
        ],
    }
    long_tags["topple"] = [(110, {"sit": sit, "wing": 2, "mouth": 1}) for sit in (0, 0.3, 0.7, 1)]
    export("cast/long", heron, (320, 430, 160, 414), long_tags)
    export("cast/long_seated", partial(heron, sit=1), (320, 240, 160, 224), resting)
    flying = {"arms": 1, "mouth": 1, "airborne": 1}
    short_tags: Tags = {
        "idle": IDLE,
        "talk": talk("arms", 0.45),
        "walk": [(60, {"hop": frame / 7}) for frame in range(7)],
        "lick": [
            (110, {"mouth": 1, "tongue": length, "bob": 6}) for length in (0, 0.5, 1, 1, 0.5, 0)
        ],
        "cheer": [
            (170, {"arms": 1, "mouth": 1, "bob": -4}),
            (170, {"arms": 0.7, "mouth": 0.5, "bob": 4}),
        ],
        "fly": [(100, flying)],
        "glide": [(100, {**flying, "gliding": 1})],
    }
    export("cast/short", short, (290, 264, 145, 248), short_tags)
    export("cast/prompt", prompt, (260, 196, 130, 190), {"idle": IDLE, "talk": talk("bob", 3)})
    export("cast/sidle", crab, (240, 176, 120, 160), {"idle": IDLE, "talk": talk("claws")})
    export("cast/gull", gull, (130, 100, 65, 96), {"idle": IDLE, "talk": talk("bob", -4)})
    asleep = [(1600, {"lid": 1}), (1600, {"lid": 1, "bob": 2})]
    waking = [(500, {"lid": 0.7}), (300, {"lid": 1}), (500, {"lid": 0.45}), (300, {})]
    face = {"idle": asleep, "wake": waking, "awake": BLINK, "talk": talk()}
    export("cast/isla", whale_face, (260, 170, 76, 74), face)

    portrait("long", heron, SKY, 52, -278, 0.86)
    portrait("short", frog, SUN, 3, -82, 1.0)
    portrait("prompt", tortoise, PINK, -34, -118, 0.88)
    portrait("sidle", crab, FOAM, 0, -88, 0.86)
    portrait("gull", gull, SEA, -16, -58, 1.3)
    portrait("isla", isla, SUN, 50, 0, 0.44)
