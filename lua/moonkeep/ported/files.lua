-- The files that a ported game sees: its own folder, under this run's private copy of what games
-- have written. That copy begins as rows, so every slot holds it. lasting.lua shares its changes.
local bytes = require "moonkeep.ported.bytes"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local lasting = require "moonkeep.ported.lasting"

local files = {}

local find, sub = string.find, string.sub

-- Kinds of row: a file as the run found it, and as it was at the last checkpoint.
local FOUND, KEPT = "found_file", "file"
local LONGEST_PATH, MAX_MEGABYTES_WRITTEN = 255, 16
local REPLACES_CODE = "This save was imported, and holds a copy of %s that the game would run in "
  .. "place of its own code. An imported save may not change the game."

-- A file has:
--   name, data   `data` is nil while there is no such file
--   added        pieces written at its end, since joining at every write would take quadratic time
--   found_size   how long it was before this run
--   extends_row  it is its FOUND row, with nothing but additions
--   foreign      "imported" or "merged", while it holds bytes from someone else's save
local by_name = {}
-- Sets of files, and of the names that the game has read.
local written, unkept, seen = {}, {}, {}
-- For each file that this turn changed: its `size` before, and its `base` if it was `rewritten`.
local changes = {}
local mounts, private = {}, {}
local imported, ran_foreign_code, restored, seen_more = false, false, false, false

--- Changes with every write, and with every first read from disk by what was read.
files.mark = 0

--- Shows another of the host's folders under names that begin with `prefix`.
function files.mount(prefix, folder)
  mounts[#mounts + 1] = { prefix = prefix, folder = folder }
end

-- The shortest way to write a relative path, or nil for one that is absolute or too long.
local function normalise(path)
  if #path > LONGEST_PATH or find(path, "^[/\\]") or find(path, "^%a:") then return nil end
  local parts = {}
  for part in string.gmatch(path, "[^/\\]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

local function on_disk(name)
  for _, mount in ipairs(mounts) do
    if sub(name, 1, #mount.prefix) == mount.prefix then
      return host.read(mount.folder, sub(name, #mount.prefix + 1))
    end
  end
  return host.read("game", name)
end

local function add_row(rows, kind, name, data, row)
  row.data, row.removed = data and bytes.to_text(data), not data or nil
  local count = #rows
  rows[count + 1], rows[count + 2], rows[count + 3] = kind, bytes.to_text(name), json.encode(row)
end

local function read_row(kind, name)
  local text = host.ask("row", kind, bytes.to_text(name))[1]
  local row = text and json.decode(text)
  return row, row and row.data and bytes.from_text(row.data)
end

local function new_file(name, data)
  return { name = name, data = data, added = {}, added_size = 0, found_size = #(data or "") }
end

local function origin(row)
  return row.data and (imported and "imported" or row.merged and "merged") or nil
end

local function take_kept_row(file)
  local row, data = read_row(KEPT, file.name)
  if not row then return false end
  if row.appended then data = (select(2, read_row(FOUND, file.name)) or "") .. data end
  file.data, file.added, file.added_size = data, {}, 0
  file.extends_row, file.foreign = row.appended, origin(row)
  return true
end

local function stored(name)
  local row, data = read_row(FOUND, name)
  local checksum
  if not row then data, checksum = on_disk(name) end
  local file = new_file(name, data)
  file.extends_row, file.foreign = row and data and true, row and origin(row)
  files.mark = files.mark + (checksum or 0)
  if restored then take_kept_row(file) end
  return file
end

--- The file at `path`, whether or not it exists. Nil if the path is refused.
function files.at(path, to_change)
  local name = normalise(path)
  if not name or to_change and (name == "" or find(name .. "/", "^%.%./")) then return nil end
  by_name[name] = by_name[name] or stored(name)
  return by_name[name]
end

--- A file that only its handle knows.
function files.nameless()
  return new_file(nil, "")
end

--- All of a file's bytes, or nil if it does not exist.
function files.contents(file)
  if file.added[1] then
    file.data, file.added, file.added_size = (file.data or "") .. table.concat(file.added), {}, 0
  end
  return file.data
end

function files.size(file)
  return #(file.data or "") + file.added_size
end

--- Says that the game has looked at the file, so that what it writes there may rest on what it saw.
function files.note_read(file)
  seen[file.name], seen_more = true, seen_more or not seen[file.name]
end

--- The bytes at `path`, or nil.
function files.read(path)
  local file = files.at(path)
  if file then files.note_read(file) end
  return file and files.contents(file)
end

--- As `files.read`, for a file that is about to be run. One from someone else's save may be a file
--- that the game wrote, but never stands in for the game's own code.
function files.read_code(path)
  local source, file = files.read(path), files.at(path)
  if not (source and file.foreign) then return source end
  local own = on_disk(file.name)
  if own and own ~= source and not host.ask("same_sort_of_data", own, source)[1] then
    if file.foreign == "imported" then host.abort(string.format(REPLACES_CODE, file.name)) end
    return own
  end
  ran_foreign_code = true
  return source
end

local function note_change(file)
  files.mark = files.mark + 1
  if not file.name then return {} end
  written[file], unkept[file] = true, true
  changes[file] = changes[file] or { size = file.data and files.size(file) }
  return changes[file]
end

--- Gives a file new contents. Nil removes it.
function files.replace(file, data)
  local change = note_change(file)
  if not change.rewritten then
    change.rewritten, change.base = true, change.size and sub(files.contents(file), 1, change.size)
  end
  if (data or "") == "" then file.foreign = nil end
  file.data, file.added, file.added_size, file.extends_row = data, {}, 0, nil
end

--- Writes `text` after the first `offset` bytes.
function files.write(file, offset, text)
  local gap = offset - files.size(file)
  if gap < 0 then
    local data = files.contents(file)
    return files.replace(file, sub(data, 1, offset) .. text .. sub(data, offset + #text + 1))
  end
  note_change(file)
  file.data, file.added[#file.added + 1] = file.data or "", string.rep("\0", gap) .. text
  file.added_size = file.added_size + gap + #text
end

function files.rename(file, target)
  if not (changes[file] and changes[file].rewritten) then
    files.note_read(file)
    files.note_read(target)
  end
  local data, foreign = files.contents(file), file.foreign
  files.replace(file, nil)
  files.replace(target, data)
  target.foreign = foreign
end

--- For a new game: copies in what earlier games wrote and removed.
function files.take_copy()
  local rows = {}
  for _, found in ipairs(lasting.all()) do
    local file = new_file(found.name, found.data)
    file.extends_row, file.foreign = found.data and true, found.merged and "merged"
    by_name[found.name] = file
    add_row(rows, FOUND, found.name, found.data, { merged = found.merged })
  end
  host.rows(rows)
end

--- For a load: says that the rows came from an imported save.
function files.distrust_rows()
  imported = true
end

--- Leaves it to the caller to share the file at `path`.
function files.keep_private(path)
  private[normalise(path)] = true
end

-- What a game writes ends up on the player's disk, in the save file.
local function check_size()
  local size = 0
  for file in next, written do size = size + math.max(0, files.size(file) - file.found_size) end
  if size <= MAX_MEGABYTES_WRITTEN * 2 ^ 20 then return end
  host.abort("The game wrote over " .. MAX_MEGABYTES_WRITTEN .. " MB of files, so it was stopped.")
end

local function share(file, change)
  local name, data, base = file.name, files.contents(file), change.base
  local foreign = ran_foreign_code or file.foreign ~= nil
  if not change.rewritten then
    return lasting.append(name, sub(data, (change.size or 0) + 1), ran_foreign_code)
  end
  if not seen[name] and (data or base) then return lasting.replace(name, data, foreign) end
  if data ~= base then lasting.merge(name, base, data, foreign) end
end

--- Puts this turn's changes where later new games find them.
function files.share()
  if next(changes) then check_size() end
  for file, change in next, changes do
    if not private[file.name] then share(file, change) end
  end
  changes = {}
end

--- What a replay wrote was shared when it was first played.
function files.withhold()
  changes = {}
end

--- At a checkpoint, no replay will read or write these files again, so they become rows.
function files.keep()
  local rows, names = {}, {}
  for name in next, seen_more and seen or {} do names[bytes.to_text(name)] = true end
  if seen_more then rows = { "port", "files_read", json.encode(names) } end
  for file in next, unkept do
    local data = files.contents(file)
    local row = { appended = file.extends_row, merged = file.foreign == "merged" or nil }
    add_row(rows, KEPT, file.name, row.appended and sub(data, file.found_size + 1) or data, row)
  end
  unkept, seen_more = {}, false
  host.rows(rows)
end

--- Brings every file to where `keep` left it.
function files.restore()
  restored, unkept = true, {}
  for _, file in next, by_name do written[file] = take_kept_row(file) or written[file] end
  for name in next, read_row("port", "files_read") or {} do seen[bytes.from_text(name)] = true end
end

return files
