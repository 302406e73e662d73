-- Reads the tags that INSTEAD's library writes (<b>, <c>, <a:act 3>, <g:key.png>...) into
-- paragraphs of spans, to number its links and to give the text front its words.
local markup = {}

local find, gsub, match, sub = string.find, string.gsub, string.match, string.sub

local ALIGNMENTS = { c = "center", l = "left", r = "right", j = "left" }
-- Styles, and places on the line.
local LOOKS = { b = true, i = true, u = true, s = true, t = true, m = true, d = true }

local function trim(text)
  return match(text, "^ *(.*[^ ])") or ""
end

local Reader = {}
Reader.__index = Reader

function Reader:new_paragraph()
  self.paragraph = { spans = {}, align = "left" }
  self.paragraphs[#self.paragraphs + 1] = self.paragraph
end

function Reader:add(span)
  local align = self.aligns[#self.aligns] or "left"
  if self.paragraph.align ~= align and #self.paragraph.spans > 0 then self:new_paragraph() end
  self.paragraph.align = align
  if self.link then self.link[#self.link + 1] = span end
  table.insert(self.paragraph.spans, span)
end

function Reader:words(text)
  for line, ending in string.gmatch(text, "([^\n]*)(\n?)") do
    local words, last = gsub(line, "[%z\1- ]+", " "), self.paragraph.spans[#self.paragraph.spans]
    if not last or find(last.text or "", " $") then words = gsub(words, "^ ", "") end
    if words ~= "" then self:add { text = words } end
    if ending ~= "" then self:new_paragraph() end
  end
end

function Reader:end_link()
  local spans, words = self.link or {}, {}
  self.link = nil
  if #spans == 0 then return end
  for index, span in ipairs(spans) do words[index] = span.text or "" end
  local label = trim(table.concat(words))
  local number = self.on_link(spans.target, label ~= "" and label or spans[1].image or "")
  for _, span in ipairs(spans) do span.link = number end
  self.numbers[spans.tag] = number
end

local WITH_VALUE = { y = function() end }

function WITH_VALUE.a(reader, target)
  reader:end_link()
  if reader.on_link and sub(target, 1, 1) ~= "#" then
    reader.link = { target = target, tag = #reader.link_tags }
  end
end

function WITH_VALUE.w(reader, text)
  -- An empty one is how the library asks for a space that no line breaks at.
  reader:add { text = text == "" and " " or gsub(text, "[%z\1-\31]", " ") }
end

function WITH_VALUE.g(reader, value)
  reader:add { image = match(value, "^(.*)|left$") or match(value, "^(.*)|right$") or value }
end

function WITH_VALUE.x(reader, value)
  if find(value, "^ *%d") then reader:add { tab = true } end
end

local function end_of_value(text, from)
  local at = find(text, "[\\>]", from)
  while at and sub(text, at, at) == "\\" do at = find(text, "[\\>]", at + 2) end
  return at
end

-- Returns where the tag at `at` ends, or nil if the "<" there is only a character.
function Reader:tag(text, at)
  local closing, name, mark, after = match(text, "^<(/?)(%l)([:>])()", at)
  local step = closing == "" and 1 or -1
  if mark == ":" then
    local stop = step == 1 and WITH_VALUE[name] and end_of_value(text, after)
    if not stop then return nil end
    if name == "a" and sub(text, after, after) ~= "#" then
      self.link_tags[#self.link_tags + 1] = { after, stop }
    end
    WITH_VALUE[name](self, (gsub(sub(text, after, stop - 1), "\\([\\>|^])", "%1")))
    return stop + 1
  elseif ALIGNMENTS[name] and step == 1 then
    table.insert(self.aligns, ALIGNMENTS[name])
  elseif ALIGNMENTS[name] then
    table.remove(self.aligns)
  elseif name == "a" and step == -1 then
    self:end_link()
  elseif not LOOKS[name] then
    return nil
  end
  return after
end

-- Games pad their pages with blank lines, to fit their theme.
local function without_padding(paragraphs)
  local kept, gap = {}, nil
  for _, paragraph in ipairs(paragraphs) do
    if #paragraph.spans == 0 then
      gap = #kept > 0 and paragraph
    else
      if gap then kept[#kept + 1] = gap end
      kept[#kept + 1], gap = paragraph, nil
    end
  end
  return kept
end

function Reader:with_numbers(text)
  local parts, from = {}, 1
  for index, target in ipairs(self.link_tags) do
    parts[index], from = sub(text, from, target[1] - 1) .. (self.numbers[index] or ""), target[2]
  end
  return table.concat(parts) .. sub(text, from)
end

---@param text string
---@param on_link? fun(target: string, label: string): integer numbers a link; without it, none is
---@return table[] paragraphs
---@return string text with each link's number for its target
function markup.read(text, on_link)
  local reader = { paragraphs = {}, aligns = {}, link_tags = {}, numbers = {}, on_link = on_link }
  setmetatable(reader, Reader)
  reader:new_paragraph()
  local at = 1
  while at <= #text do
    local stop = find(text, "<", at, true) or #text + 1
    reader:words(sub(text, at, stop - 1))
    at = stop <= #text and reader:tag(text, stop)
    if not at then
      reader:words(sub(text, stop, stop))
      at = stop + 1
    end
  end
  reader:end_link()
  return without_padding(reader.paragraphs), reader:with_numbers(text)
end

--- The words alone, with each link's number after it.
---@param paragraphs table[]
---@param separator? string goes between paragraphs in place of a new line
---@return string
function markup.plain(paragraphs, separator)
  local lines = {}
  for _, paragraph in ipairs(paragraphs) do
    local parts, spans = {}, paragraph.spans
    for index, span in ipairs(spans) do
      local text = span.text or span.tab and "  " or ""
      if span.link and span.link ~= (spans[index + 1] or {}).link then
        text = gsub(text, " ?$", "(" .. span.link .. ")%0", 1)
      end
      parts[index] = text
    end
    local line = trim(table.concat(parts))
    if line ~= "" or not separator and (lines[#lines] or "") ~= "" then lines[#lines + 1] = line end
  end
  return table.concat(lines, separator or "\n")
end

return markup
