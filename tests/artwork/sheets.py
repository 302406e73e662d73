"""Pictures in which each frame has a colour of its own, and Aseprite's exports of them."""

import json

from PIL import Image

SIDE = 10


def colour_of(frame):
    """Frames count from 1."""
    return 20 * frame, 250 - 20 * frame, 100


def paint_sheet(path, columns=4, rows=2):
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet = Image.new("RGB", (columns * SIDE, rows * SIDE))
    for index in range(columns * rows):
        y, x = (SIDE * it for it in divmod(index, columns))
        sheet.paste(colour_of(index + 1), (x, y, x + SIDE, y + SIDE))
    sheet.save(path)


def tag(name, first, last, direction="forward", **more):
    """As Aseprite writes one, which counts frames from 0."""
    return {"name": name, "from": first - 1, "to": last - 1, "direction": direction, **more}


def export(*tags, image="man.png", as_hash=True, frame=(), **meta):
    """Of `paint_sheet`'s eight frames. Frame n lasts n hundred milliseconds."""
    whole = {"w": SIDE, "h": SIDE}
    frames = [
        {
            "filename": f"man {10 - index}.aseprite",
            "frame": {"x": index % 4 * SIDE, "y": index // 4 * SIDE, **whole},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, **whole},
            "sourceSize": whole,
            "duration": 100 * (index + 1),
            **dict(frame),
        }
        for index in range(8)
    ]
    listed = {each.pop("filename"): each for each in frames} if as_hash else frames
    return json.dumps({"frames": listed, "meta": {"image": image, "frameTags": tags, **meta}})
