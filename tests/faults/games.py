"""A game whose saves show at once whether they are whole."""

from support import playing, rows_of

# Each ring stamps one number on three rows, in rooms of their own.
MAIN = 'state = Global "state" {}'
BELL = """Thing "bell" { use = function()
  local rings = (state.rings or 0) + 1
  state.rings, Room.get("quay").rings = rings, rings
  say(rings)
  Room.get("attic").rings = rings
end }"""
DOOR = 'Thing "door" { exit = "%s" }'
BELFRY = {"main": MAIN, "quay": BELL + DOOR % "attic", "attic": BELL + DOOR % "quay"}


def rings(play):
    """How often the bell has rung, which every row must agree on."""
    rows = rows_of(play)
    names = ("global state", "room quay", "room attic")
    (count,) = {rows.get(name, {}).get("rings", 0) for name in names}
    return count


def rings_by_slot(player):
    """The title and rings of every slot, newest first, each by a real load."""
    found = []
    with playing(player.game, player.store()) as play:
        for slot in play.store.slots():
            play.load(slot)
            play.resume()
            found.append((slot.title, rings(play)))
    assert play.store.notices == []
    return found
