-- luacheck: ignore
-- The sprite sheets: one row of the picture for each animation.

--- A sheet with a single looping row.
local function loop(image, width, height, frames, fps)
  local idle = { row = 1, frames = frames, fps = fps }
  return { image = image, width = width, height = height, animations = { idle = idle } }
end

--- A sheet whose rows are listed from the top as { name, frames, fps }. West mirrors east.
local function sheet(image, width, height, rows)
  local animations = {}
  for row, entry in ipairs(rows) do
    local name, frames, fps = table.unpack(entry)
    animations[name] = { row = row, frames = frames, fps = fps }
    local action = name:match "(.+)_east$"
    if action then
      animations[action .. "_west"] = { row = row, frames = frames, fps = fps, flip = true }
    end
  end
  return { image = image, width = width, height = height, animations = animations }
end

local WALKER = {
  { "idle_south", 8, 3 }, { "walk_south", 8, 12 }, { "talk_south", 4, 7 }, { "reach_south", 4, 8 },
  { "idle_east", 8, 3 }, { "walk_east", 8, 12 }, { "talk_east", 4, 7 }, { "reach_east", 4, 8 },
  { "idle_north", 8, 3 }, { "walk_north", 8, 12 }, { "talk_north", 4, 7 }, { "reach_north", 4, 8 },
}

return {
  pim = sheet("pim.png", 32, 44, WALKER),
  keeper = sheet("keeper.png", 32, 44, WALKER),
  landlord = sheet("landlord.png", 36, 46, {
    { "idle", 8, 4 }, { "talk", 4, 7 }, { "bail", 8, 7 },
  }),
  tide = sheet("tide.png", 48, 56, { { "idle", 8, 6 }, { "talk", 8, 8 } }),
  wolf = sheet("wolf.png", 40, 54, { { "idle", 8, 3 }, { "talk", 4, 7 }, { "howl", 12, 5 } }),
  goose = sheet("goose.png", 32, 30, {
    { "idle_east", 4, 4 }, { "walk_east", 4, 10 }, { "talk_east", 2, 6 }, { "sit_east", 8, 3 },
  }),

  hook = sheet("hook.png", 112, 132, {
    { "idle", 4, 2 }, { "loaded", 4, 2 }, { "drop", 20, 12 }, { "rise", 20, 6 }, { "risen", 1, 1 },
  }),
  winch = sheet("winch.png", 52, 40, { { "idle", 1, 1 }, { "ready", 1, 1 }, { "turn", 4, 8 } }),
  star = loop("star.png", 24, 24, 4, 6),
  loose_star = sheet("loose_star.png", 40, 140, { { "idle", 4, 4 }, { "fall", 10, 12 } }),
  cat = sheet("cat.png", 20, 18, { { "idle", 1, 1 }, { "swish", 6, 6 } }),
  fish = sheet("fish.png", 32, 22, { { "idle", 1, 1 }, { "leap", 10, 10 } }),
  bell = sheet("bell.png", 20, 22, { { "idle", 1, 1 }, { "ring", 8, 10 } }),

  pennant = loop("pennant.png", 32, 16, 6, 7),
  twinkle = loop("twinkle.png", 120, 50, 8, 4),
  fire = loop("fire.png", 22, 18, 6, 9),
  smoke = loop("smoke.png", 28, 32, 8, 5),
  ripples = loop("ripples.png", 120, 24, 8, 5),
  fireflies = loop("fireflies.png", 120, 60, 16, 5),
  wheel = loop("wheel.png", 52, 52, 6, 6),
}
