-- Changes a world at random, and describes it exactly, identity and metatables included.
local churn = {}

churn.Class = register_class("Class", { __index = { hello = "hello" } })

local SCALARS = {
  true, false, 0, 1, 1.0, -1, 0.1, -0.0, 1e308, 5e-324, 2 ^ 53, 0 / 0, 1 / 0, -1 / 0,
  math.maxinteger, math.mininteger, "", "1", "text", "Алёшö 🌙", "\0\1\"\\\n", "\255\254", "null",
}
local KEYS = {
  "a", "b", "c", "bag", "$ref", "$$", "$", "$float", "$tables", "$class", "$entries", "1", "",
  "\255", 1, 2, 3, 0, -1, 1000000, 1.5, math.huge, true, false,
}

local function pick(list)
  return list[math.random(#list)]
end

local function is_entity(t)
  return t.persist ~= nil
end

--- Every table that the roots lead to, in an order that does not depend on addresses.
--- With `near`, it looks inside no entity but the roots, so the others need not load.
local function tables_from(roots, near)
  local found, numbers = {}, {}
  local function visit(value)
    if type(value) ~= "table" or numbers[value] or value == churn.Class then return end
    found[#found + 1] = value
    numbers[value] = #found
  end
  for _, root in ipairs(roots) do visit(root) end
  for number, t in ipairs(found) do
    local distant = near and number > #roots and tostring(t):find("^%a+ ")
    for key, value in pairs((distant or t.removed) and {} or t) do
      if type(key) ~= "table" or is_entity(key) then
        visit(key)
        visit(value)
      end
    end
  end
  return found, numbers
end

function churn.change(roots, template, near)
  local tables = tables_from(roots, near)
  local function value()
    local roll = math.random(12)
    if roll <= 3 then return pick(tables) end
    if roll == 4 then return {} end
    if roll == 5 then return { pick(SCALARS), { a = pick(tables) } } end
    if roll == 6 then return setmetatable({ b = pick(SCALARS) }, churn.Class) end
    if roll == 7 then return template:spawn { a = pick(SCALARS) } end
    if roll == 8 then return math.random(4) == 1 and churn.Class or pick(roots).handler end
    if roll <= 10 then return pick(SCALARS) end
  end
  for _ = 1, math.random(6) do
    local t, roll = pick(tables), math.random(20)
    if roll == 1 and is_entity(t) then
      t.persist()
    elseif roll == 2 and is_entity(t) and t.name:find("#") then
      t:remove()
    elseif roll == 5 and not is_entity(t) and #t > 0 then
      table.remove(t, 1)
    elseif roll == 3 and not is_entity(t) then
      setmetatable(t, math.random(2) == 1 and churn.Class or nil)
    else
      local root = pick(roots)
      t[roll == 4 and is_entity(root) and root or pick(KEYS)] = value()
    end
  end
end

--- `aliases` are tables that the game's file has a name for.
function churn.describe(roots, aliases)
  local tables, numbers = tables_from(roots)
  local function show(value)
    if type(value) == "function" then return (tostring(value()):gsub("^table.*", "tables")) end
    if value == churn.Class then return "class" end
    if type(value) == "table" then return "#" .. numbers[value] end
    if math.type(value) == "float" then return value ~= value and "nan" or ("%a"):format(value) end
    return (("%q"):format(value):gsub("[^ -~]", string.byte))
  end
  local lines = {}
  for number, t in ipairs(tables) do
    local length = t.removed and 0 or rawlen(t)
    local parts = { number, length, is_entity(t) and t.name or t.hello or "plain" }
    for key, value in pairs(t.removed and {} or t) do
      parts[#parts + 1] = show(key) .. "=" .. show(value)
    end
    lines[number] = table.concat(parts, " ")
  end
  for _, alias in ipairs(aliases) do lines[#lines + 1] = tostring(numbers[alias]) end
  return table.concat(lines, "\n")
end

return churn
