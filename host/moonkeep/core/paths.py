"""Where Moonkeep's own Lua lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the Lua tree inside the package; a checkout has it at the top level.
LUA = _PACKAGE / "lua" if (_PACKAGE / "lua").is_dir() else _PACKAGE.parents[1] / "lua"
DEMO = LUA / "games" / "demo"
DEMOS = {"moon": DEMO, "parcel": LUA / "games" / "parcel"}
