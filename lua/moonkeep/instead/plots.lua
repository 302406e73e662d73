-- Steps of a recipe that set single pixels: "points", a rectangle, and runs of neighbours, each as
-- its first index, a colon and its colours.
--
-- A save holds no pixels, so a patch leaves a large one out. A load then replays the entries whose
-- plots are still in use, and skips only those that later drawing has replaced.
local state = require "moonkeep.instead.state"

local plots = {}

local find, format = string.find, string.format

local LARGE = 4096
-- So many in a row are joined, so that a picture that is never cleared has a recipe that ends.
local JOINED = 16

--- What a patch has in place of a large one.
plots.LEFT_OUT = "points 0 0 0 0"

-- Where the journal stood when each large one was made.
local positions, position_now = setmetatable({}, { __mode = "k" }), nil

function plots.configure(position)
  position_now = position
end

function plots.is_large(text)
  return #text > LARGE and find(text, "^points %d") ~= nil
end

local function is_plot(step)
  return step and find(step[1], "^points ")
end

local function join(last, points)
  local count, step = 0, last
  while is_plot(step) do count, step = count + 1, step[2] end
  if count < JOINED then return last end
  while is_plot(last) do
    state.plots_read = state.plots_read or #last[1] > LARGE or last[1] == plots.LEFT_OUT
    for first, colours in string.gmatch(last[1], "(%d+):(%x+)") do
      for at = 0, math.floor(#colours / 8) - 1 do
        local index = tonumber(first) + at
        points[index] = points[index] or string.sub(colours, 8 * at + 1, 8 * at + 8)
      end
    end
    last = last[2]
  end
  return last
end

--- The step that sets `points`, colours by their index, after the step `last`.
function plots.step(last, width, height, points)
  last = join(last, points)
  local indexes, parts = {}, {}
  for index in next, points do indexes[#indexes + 1] = index end
  if #indexes == width * height then
    last = { format("blank %d %d", width, height) }
    for order = 1, #indexes do indexes[order] = order - 1 end
  else
    table.sort(indexes)
  end
  for order, at in ipairs(indexes) do
    parts[order] = indexes[order - 1] == at - 1 and points[at] or format(" %d:%s", at, points[at])
  end
  local step = { format("points 0 0 %d %d", width, height) .. table.concat(parts), last }
  if plots.is_large(step[1]) then positions[step] = position_now() end
  return step
end

--- Call it when the game reads a picture. If that was plotted, any plot may matter to later play.
function plots.note_reading(recipe)
  state.plots_read = state.plots_read or find(recipe, "points 0 0 ", 1, true) ~= nil
end

--- How many entries before `position` each plot in `snapshot` was made. 0 stands for all plots.
function plots.in_use(snapshot, position)
  if state.plots_read then return { 0 } end
  local found, distances = {}, {}
  for step, made_at in next, positions do
    if snapshot.copies[step] and not found[made_at] then
      found[made_at], distances[#distances + 1] = true, math.max(1, position - made_at)
    end
  end
  table.sort(distances)
  return distances[1] and distances
end

return plots
