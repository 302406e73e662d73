-- The files that a ported game sees: its own folder, under a private copy of what it has written.
-- A new game takes that copy from the save database into rows, so every slot holds it.
local bytes = require "moonkeep.ported.bytes"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"

local files = {}

local find, sub = string.find, string.sub

-- Kinds of row: a file as the run found it, and as it was at the last checkpoint.
local FOUND, KEPT = "found_file", "file"
local LONGEST_PATH, MAX_MEGABYTES_WRITTEN = 255, 16

-- A file is { name, data, added }: `data` is nil while there is no such file, and `added` holds
-- pieces written at its end, because joining them at every write would take quadratic time.
local by_name = {}
local written, unshared, unkept = {}, {}, {}
local row_kinds = { FOUND }
local mounts = {}

--- Changes with every write, and with every first read from disk by what was read.
files.mark = 0
--- Whether the run goes on from an imported save.
files.imported = false

-- The names of files that still hold bytes from a row.
local from_a_row = {}
local NEVER_RUN = "This save was imported, and holds a copy of %s that the game would run as code. "
  .. "An imported save may run none."

local function new_file(name, data)
  return { name = name, data = data, added = {}, added_size = 0 }
end

local function note_change(file)
  files.mark = files.mark + 1
  if file.name then written[file], unshared[file], unkept[file] = true, true, true end
end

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

local function add_row(rows, kind, name, data)
  local row = data and { data = bytes.to_text(data) } or { removed = true }
  local count = #rows
  rows[count + 1], rows[count + 2], rows[count + 3] = kind, bytes.to_text(name), json.encode(row)
end

local function stored(name)
  for _, kind in ipairs(row_kinds) do
    local row = host.ask("row", kind, bytes.to_text(name))[1]
    if row then
      local data = json.decode(row).data
      from_a_row[name] = data ~= nil
      return data and bytes.from_text(data)
    end
  end
  local data, checksum = on_disk(name)
  files.mark = files.mark + (checksum or 0)
  return data
end

--- The file at `path`, whether or not it exists. Nil if the path is refused.
function files.at(path, to_change)
  local name = normalise(path)
  if not name or to_change and (name == "" or find(name .. "/", "^%.%./")) then return nil end
  by_name[name] = by_name[name] or new_file(name, stored(name))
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

--- The bytes at `path`, or nil.
function files.read(path)
  local file = files.at(path)
  return file and files.contents(file)
end

--- As `files.read`, for a file that is about to be run.
function files.read_code(path)
  local file = files.at(path)
  if file and files.imported and from_a_row[file.name] then
    host.abort(string.format(NEVER_RUN, file.name))
  end
  return file and files.contents(file)
end

function files.size(file)
  return #(file.data or "") + file.added_size
end

--- Gives a file new contents. Nil removes it.
function files.replace(file, data)
  if file.name and (data or "") == "" then from_a_row[file.name] = nil end
  file.data, file.added, file.added_size = data, {}, 0
  note_change(file)
end

--- Writes `text` after the first `offset` bytes.
function files.write(file, offset, text)
  local gap = offset - files.size(file)
  if gap < 0 then
    local data = files.contents(file)
    return files.replace(file, sub(data, 1, offset) .. text .. sub(data, offset + #text + 1))
  end
  file.added[#file.added + 1] = string.rep("\0", gap) .. text
  file.added_size = file.added_size + gap + #text
  note_change(file)
end

--- For a new game: copies in what earlier games wrote and removed.
function files.take_copy()
  local rows = {}
  for _, space in ipairs { "removed_files", "files" } do
    for _, key in ipairs(host.ask("remembered", space)) do
      local name, data = bytes.from_text(key), space == "files" and host.recall(space, key) or nil
      by_name[name] = new_file(name, data)
      add_row(rows, FOUND, name, data)
    end
  end
  host.rows(rows)
end

-- What a game writes ends up on the player's disk, in the save file.
local function check_size()
  local size = 0
  for file in next, written do size = size + files.size(file) end
  if size <= MAX_MEGABYTES_WRITTEN * 2 ^ 20 then return end
  host.abort("The game wrote over " .. MAX_MEGABYTES_WRITTEN .. " MB of files, so it was stopped.")
end

--- Puts this turn's writes where later new games find them.
function files.share()
  if next(unshared) then check_size() end
  for file in next, unshared do
    local key, data = bytes.to_text(file.name), files.contents(file)
    host.remember("files", key, data)
    if not data and on_disk(file.name) then host.remember("removed_files", key, "") end
  end
  unshared = {}
end

--- What a replay wrote stays private.
function files.withhold()
  unshared = {}
end

--- At a checkpoint, no replay will write these files again, so they become rows.
function files.keep()
  local rows = {}
  for file in next, unkept do add_row(rows, KEPT, file.name, files.contents(file)) end
  unkept = {}
  host.rows(rows)
end

--- Brings every file to where `keep` left it.
function files.restore()
  row_kinds = { KEPT, FOUND }
  for name, file in next, by_name do
    if host.ask("row", KEPT, bytes.to_text(name))[1] then files.replace(file, stored(name)) end
  end
  unkept = {}
end

return files
