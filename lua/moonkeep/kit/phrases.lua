-- The global `phrase`: built-up text that can still be translated.
--
-- A phrase is a string, so it is saved, compared, joined and taken wherever text is. Between \14
-- and \15, parted by \31, it has its source text, its template, the plural and the count, and then
-- each name and value. The host's core/translation.py reads that.
local api = require "moonkeep.kit.api"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"

local PLACEHOLDER = "{([%a_][%w_]*)}"

local function without_marks(text)
  return (string.gsub(text, "[\14\15\31]", ""))
end

local function text_for(name, value)
  local record = tracking.records[value]
  if record then value = value.label or record.name end
  if type(value) == "number" then return tostring(math.tointeger(value) or value) end
  if type(value) ~= "string" then
    error(string.format("phrase needs text, a number or a figure for {%s}, not %s",
      name, value == nil and "nil" or "a " .. type(value)), 0)
  end
  local has_stray_marks = string.find(string.gsub(value, "%b\14\15", ""), "[\14\15\31]")
  return has_stray_marks and without_marks(translation.source(value)) or value
end

--- `n`, or else the only number that the text names.
local function count_in(values, names)
  if type(values.n) == "number" then return values.n end
  local numbers = {}
  for _, name in ipairs(names) do
    numbers[#numbers + 1] = type(values[name]) == "number" and values[name] or nil
  end
  if #numbers ~= 1 then error("a phrase with a plural needs a number, as in { n = 3 }", 0) end
  return numbers[1]
end

--- Text with named values, which is translated whole.
---@param text string
---@param plural? string
---@param values? table<string, string|number|table>
---@return string
local function phrase(text, plural, values)
  if values == nil and type(plural) == "table" then plural, values = nil, plural end
  values = values or {}
  if type(text) ~= "string" or type(plural or "") ~= "string" or type(values) ~= "table" then
    error('write phrase("{n} coin", "{n} coins", { n = 3 }), with or without the plural', 0)
  end
  text = without_marks(translation.source(text))
  plural = plural and without_marks(translation.source(plural))
  local named, sources = {}, {}
  for name in string.gmatch(text .. " " .. (plural or ""), PLACEHOLDER) do named[name] = true end
  local count = plural and count_in(values, order.keys(named))
  local fields = { "", text, plural or "", count and text_for("n", count) or "" }
  named.n = named.n or plural and true
  for _, name in ipairs(order.keys(named)) do
    local value = text_for(name, name == "n" and values.n == nil and count or values[name])
    fields[#fields + 1], fields[#fields + 2], sources[name] = name, value, translation.source(value)
  end
  fields[1] = string.gsub(count and count ~= 1 and plural or text, PLACEHOLDER, sources)
  return "\14" .. table.concat(fields, "\31") .. "\15"
end

api.define_global("phrase", phrase)
