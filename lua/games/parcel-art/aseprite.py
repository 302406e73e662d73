"""Writes sprite sheets as Aseprite exports them: trimmed frames, tags, and a pivot."""

import json
from collections.abc import Callable

from paper import ASSETS, Sheet, save
from PIL import Image

Pose = dict[str, float]
Tags = dict[str, list[tuple[int, Pose]]]
SHEET_WIDTH = 1500


def export(name: str, draw: Callable[..., None], canvas: tuple[int, ...], tags: Tags) -> None:
    """`canvas` is a width, a height and the feet. A tag lists milliseconds and poses."""
    width, height, feet_x, feet_y = canvas
    atlas = Image.new("RGBA", (SHEET_WIDTH, 4000))
    packed, frames, frame_tags = {}, [], []
    x = y = next_row = 0
    for tag, steps in tags.items():
        span = {"from": len(frames), "to": len(frames) + len(steps) - 1}
        frame_tags.append({"name": tag, **span, "direction": "forward"})
        for duration, pose in steps:
            key = repr(pose)
            if key not in packed:
                sheet = Sheet(width, height, -feet_x, -feet_y)
                draw(sheet, **pose)
                bounds = sheet.image.getbbox()
                cel = sheet.finished().crop(bounds)
                if x + cel.width > SHEET_WIDTH:
                    x, y = 0, next_row
                atlas.paste(cel, (x, y))
                size = {"w": cel.width, "h": cel.height}
                packed[key] = {
                    "frame": {"x": x, "y": y, **size},
                    "rotated": False,
                    "trimmed": True,
                    "spriteSourceSize": {"x": bounds[0], "y": bounds[1], **size},
                    "sourceSize": {"w": width, "h": height},
                }
                x, next_row = x + cel.width + 2, max(next_row, y + cel.height + 2)
            frames.append({"filename": f"{tag} {len(frames)}", **packed[key], "duration": duration})
    atlas = atlas.crop((0, 0, *atlas.getbbox()[2:]))
    save(atlas, name)
    whole = {"x": 0, "y": 0, "w": width, "h": height}
    feet = {"frame": 0, "bounds": whole, "pivot": {"x": feet_x, "y": feet_y}}
    meta = {
        "image": f"{name.rpartition('/')[2]}.webp",
        "format": "RGBA8888",
        "size": {"w": atlas.width, "h": atlas.height},
        "scale": "1",
        "frameTags": frame_tags,
        "slices": [{"name": "feet", "keys": [feet]}],
    }
    (ASSETS / f"{name}.json").write_text(json.dumps({"frames": frames, "meta": meta}) + "\n")
