"""Updates to a game whose save has too many rows to look at each."""

import pytest

from support import do, rows_of, texts

pytestmark = pytest.mark.slow

MAIN = """
player = Player "ines" { room = "room1" }
Gull = Npc.template "gull" {}
Npc "lee" { room = "room1" }
function furnish(room)
  Room(room) {}
  for number = 1, 100 do Thing("crate" .. number) { scenery = true } end
end
player.inventory = { Thing "map" { use = function()
  for room = 1, 32 do
    for number, crate in ipairs(Room.get("room" .. room):things()) do crate.uses = number end
    Gull:spawn { room = "room" .. room }
  end
  Npc.get("lee").room = "room30"
end, look = function() player:go "room9" end } }
"""
ROOMS = {f"room{number}": f'furnish "room{number}" -- Room "' for number in range(1, 33)}


@pytest.fixture(autouse=True)
def large_save(player):
    player.install(MAIN, **ROOMS)
    player.save_after("use map")


def test_a_lost_room_is_reported_and_left_at_once(player):
    (player.game / "rooms/room30.lua").unlink()
    play, events = player.load()
    (notice,) = texts(events, "notice")
    assert "room room30" in notice or "thing room30/crate1," in notice
    assert "room" not in rows_of(play)["npc lee"]
    assert "room" not in rows_of(play)["npc gull#30"]


def test_a_lost_thing_is_reported_when_its_room_is_needed(player):
    player.edit("main.lua", "number = 1, 100", "number = 2, 100")
    play, events = player.load()
    (first,), (later,) = texts(events, "notice"), texts(do(play, "look map"), "notice")
    assert "has thing room1/crate1." in first and "has thing room9/crate1." in later


def test_a_lost_template_is_reported(player):
    player.edit("main.lua", 'Npc.template "gull"', 'Npc.template "tern"')
    assert "no longer has npc gull#1" in texts(player.load()[1], "notice")[0]


def test_a_migration_reaches_every_row_and_reports_its_progress(player):
    main = MAIN.replace('"crate"', '"box"')
    main += """migrate(1, function(save)
      for number = 1, 100 do save:rename("thing", "crate" .. number, "box" .. number) end
      for _, box in save:each "thing" do box.used, box.uses = box.uses, nil end
    end)"""
    before, reports = rows_of(player.load()[0]), []
    player.install(main, toml="save_version = 1", **ROOMS)
    play, events = player.load(on_progress=lambda done, total: reports.append(done / total))
    crates = {title: row["uses"] for title, row in before.items() if "crate" in title}
    boxes = {title: row for title, row in rows_of(play).items() if title.startswith("thing room")}
    assert boxes == {title.replace("crate", "box"): {"used": n} for title, n in crates.items()}
    assert (len(boxes), texts(events, "notice")) == (3200, [])
    assert reports == sorted(reports) and reports[0] == 0 and 0.9 < reports[-1] <= 1
