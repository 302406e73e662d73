"""Large worlds in which every entity has changed."""

from pathlib import Path

PER_ROOM = 100
UNCHANGED_ROOMS = 101

_MAIN = """
player = Player "ines" { room = "room1" }
state = Global "state" { reached = 0, fresh = 0 }

function furnish(room)
  Room(room) {}
  for number = 1, %(per_room)d do
    Thing("crate" .. number) { look = "A crate.", scenery = true }
  end
end

local function change(crate, number)
  crate.x, crate.y, crate.weight, crate.open = number * 3, 100 + number // 2, number / 7, true
  crate.owner, crate.mark, crate.uses = "captain " .. number, "rope and tar", number
  crate.holds = { "salt", number }
end

player.inventory = {
  Thing "map" {
    use = function()
      state.reached = state.reached + 1
      player:go("room" .. state.reached)
      for number, crate in ipairs(Room.get(player.room):things()) do change(crate, number) end
    end,
  },
  Thing "lever" {
    use = function()
      for number = 1, 10 do
        local crate = Thing.get(player.room .. "/crate" .. number)
        crate.uses = crate.uses + 1
      end
    end,
  },
  Thing "key" {
    use = function()
      state.fresh = state.fresh + 1
      player:go("fresh" .. state.fresh)
    end,
  },
}
"""


def write_world(folder: Path, entities: int) -> Path:
    """`use map` enters the next room and changes all in it, `use lever` changes ten entities, and
    `use key` enters a room that was never changed."""
    rooms = entities // PER_ROOM
    (folder / "rooms").mkdir(parents=True)
    (folder / "game.toml").write_text('id = "world"\ntitle = "World"\nversion = "1"\n')
    (folder / "main.lua").write_text(_MAIN % {"per_room": PER_ROOM})
    names = [f"room{number + 1}" for number in range(rooms)]
    for name in names + [f"fresh{number + 1}" for number in range(UNCHANGED_ROOMS)]:
        (folder / "rooms" / f"{name}.lua").write_text(f'furnish "{name}"\n')
    return folder


def change_everything(play, entities: int) -> None:
    """Starts a new game, and visits and changes every room."""
    play.new_game()
    for _ in range(entities // PER_ROOM):
        play.type("use map")
