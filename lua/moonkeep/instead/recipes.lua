-- A picture as the steps that draw it, which host/moonkeep/kinds/instead/renderer.py carries out.
-- A step is { text, previous, sources... } and never changes, so it stands for the picture that it
-- leaves. Its text is a verb and arguments. The first step of a picture has no `previous`.
local recipes = {}

local concat, match, tonumber = table.concat, string.match, tonumber

-- Steps that replace all that lay in their rectangle.
local COVERS = { fill = true, copy = true, paste = true }
local COVERS_TRIED = 32

local written = setmetatable({}, { __mode = "k" })

-- A stack in place of recursion, since a picture may be drawn from its own past without end.
local function write(last)
  local lines, numbers, stack, top = {}, {}, { last }, 1
  while top > 0 do
    local step, ready = stack[top], true
    for index = #step, 2, -1 do
      local needed = step[index]
      if needed and not numbers[needed] then top, ready = top + 1, false; stack[top] = needed end
    end
    if ready then
      top = top - 1
      if not numbers[step] then
        local line = step[1] .. "|" .. (numbers[step[2]] or "")
        for index = 3, #step do line = line .. "|" .. numbers[step[index]] end
        lines[#lines + 1] = line
        numbers[step] = #lines
      end
    end
  end
  return concat(lines, ";")
end

--- The steps that lead to `last`, as "text|previous|source;..." with each known by its number.
function recipes.write(last)
  written[last] = written[last] or write(last)
  return written[last]
end

--- Any bytes, as one argument of a step.
function recipes.escape(text)
  return (string.gsub(text, '[%c %%"\\;|]', function(character)
    return string.format("%%%02X", string.byte(character))
  end))
end

local function is_covered(covers, left, top, right, bottom)
  for _, cover in ipairs(covers) do
    if cover[1] <= left and cover[2] <= top and cover[3] >= right and cover[4] >= bottom then
      return true
    end
  end
end

--- The same picture without the steps that later ones hide, and how many steps that leaves.
function recipes.prune(last)
  local kept, recent, exact, covers = {}, {}, {}, 0
  while last[2] do
    local verb, area, x, y, w, h = match(last[1], "^(%l+) ((%S+) (%S+) (%S+) (%S+))")
    if not verb then break end
    x, y = tonumber(x), tonumber(y)
    local right, bottom = x + tonumber(w), y + tonumber(h)
    if not (exact[area] or is_covered(recent, x, y, right, bottom)) then
      kept[#kept + 1] = last
      if COVERS[verb] then
        exact[area], recent[covers % COVERS_TRIED + 1] = true, { x, y, right, bottom }
        covers = covers + 1
      end
    end
    last = last[2]
  end
  for index = #kept, 1, -1 do
    local step = kept[index]
    last = step[2] == last and step or { step[1], last, step[3] }
  end
  return last, #kept
end

return recipes
