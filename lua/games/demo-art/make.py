"""Regenerate every picture and sound of the demo game."""

from pathlib import Path

import audio
import characters
import cover
import effects
import props
import room_hill
import room_inn
import room_pond
import room_roof
import room_village
import room_workshop
import walkers
from canvas import Folder

ASSETS = Path(__file__).resolve().parents[1] / "demo" / "assets"
ROOMS = (room_roof, room_workshop, room_village, room_inn, room_hill, room_pond)

if __name__ == "__main__":
    for module in (*ROOMS, cover, walkers, characters, props, effects):
        module.draw(Folder(ASSETS))
    audio.compose(ASSETS)
