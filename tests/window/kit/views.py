"""Views as the kit's driver gives them, and a game with a few pictures to go with them."""

from PIL import Image

from moonkeep.drawing.pictures import pictures_of
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import compose
from moonkeep.kinds.registry import open_game

RED, GREEN, BLUE, GREY = (200, 0, 0), (0, 200, 0), (0, 0, 200), (90, 90, 90)

SPRITE = {
    "image": "sheet.png",
    "width": 10,
    "height": 20,
    "animations": {
        "idle": {"row": 1},
        "walk_east": {"row": 2, "frames": 4, "fps": 10},
        "walk_west": {"row": 2, "frames": 4, "fps": 10, "flip": True},
        "talk": {"row": 3, "frames": 2},
        "wave": {"row": 4, "frames": 4},
    },
}


def paint_assets(folder):
    """wide.png is grey on its left half and blue on its right. ring.png has a clear middle."""
    folder.mkdir(parents=True, exist_ok=True)
    wide = Image.new("RGB", (640, 180), GREY)
    wide.paste(BLUE, (320, 0, 640, 180))
    wide.save(folder / "wide.png")
    ring = Image.new("RGBA", (40, 40), RED)
    ring.paste((0, 0, 0, 0), (10, 10, 30, 30))
    ring.save(folder / "ring.png")
    Image.new("RGB", (20, 20), GREEN).save(folder / "block.png")
    Image.new("RGB", (40, 80), "white").save(folder / "sheet.png")


def painted_game(folder):
    paint_assets(folder / "assets")
    (folder / "game.toml").write_text('id = "set"\ntitle = "Set"\nversion = "1"\n')
    (folder / "main.lua").write_text('Player "ines" { room = "quay" }')
    return open_game(folder)


def figure(name, kind="thing", **fields):
    return {"ref": f"{kind}:{name}", "kind": kind, "label": name, "verbs": [], **fields}


def panel(kind, *figures, **fields):
    return {"name": kind, "label": kind, "kind": kind, "figures": figures, **fields}


def view(*figures, room=(), **fields):
    room = {"name": "quay", "background": "wide.png", **dict(room)}
    verbs = {"verbs": [{"name": "use", "label": "Use"}], "look_verb": "use", "item_verb": "use"}
    seen = {"now": 0, "room": room, "figures": figures, "inventory": [], "lines": []}
    return seen | {"player": "player:ines"} | verbs | fields


def shoot(game, seen, now=0):
    return compose(read_view(seen, game.assets), pictures_of(game.assets), game.manifest.size, now)
