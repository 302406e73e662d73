-- Adds the way out to the errors that a porter meets first.
local blame = require "moonkeep.base.blame"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local modules = require "moonkeep.ported.modules"

local advice = {}

local find, match = string.find, string.match

local refused_program, roots, broken = nil, {}, {}

--- Notes the folders that each hold a module that the game will miss, and the files that no
--- version of Lua compiles.
function advice.note_source(folders, broken_files)
  roots, broken = folders, broken_files
end

--- Notes a command that `io.popen` was given, which may explain a later error.
function advice.note_program(command)
  refused_program = command
end

local function set_of(words)
  local set = {}
  for word in string.gmatch(words, "%S+") do set[word] = true end
  return set
end

local ONLY_IN = {
  ["5.1"] = set_of "unpack setfenv getfenv loadstring module getn maxn foreach foreachi gfind mod",
  ["5.4"] = set_of "unpack pack move rawlen utf8 tointeger maxinteger mininteger searchers",
}
-- Other errors that code for the other version meets here.
local SYMPTOMS = {
  ["5.1"] = { "no integer representation", "in replacement string" },
  ["5.4"] = { "'read' (invalid format" },
}
local C_MODULES = set_of [[
  bit bit32 cjson curses ffi lanes lfs linenoise lpeg lsqlite3 luv ncurses posix readline socket
]]
local OTHER = _VERSION == "Lua 5.1" and "5.4" or "5.1"
local SWITCH = "run it with --lua " .. OTHER .. ', or put lua = "' .. OTHER .. '" in its game.toml.'
local OUTSIDE = "A game cannot read outside its folder. If it needs the folder above, name that "
  .. "one with --root."
local LOVE = 'This is a LÖVE game, which Moonkeep cannot run as it is. See "From LÖVE to the kit" '
  .. "in docs/love.md."
local STAND_IN = " A prelude, named in game.toml, can define a stand-in."
local DEBUG_ONLY = set_of [[
  getupvalue setupvalue upvaluejoin upvalueid setlocal sethook gethook getregistry
  setmetatable getmetatable
]]

local function is_c_module(name)
  local path = string.gsub(name, "%.", "/")
  return C_MODULES[match(name, "^[^.]*")] or files.read(path .. ".so") or files.read(path .. ".dll")
end

local function about_c_module(name)
  return "'" .. name .. "' is a C module, and Moonkeep loads only Lua. If there is a pure Lua "
    .. "version, put it in the game's folder."
end

local function about_missing(module)
  if is_c_module(module.name) then return about_c_module(module.name) end
  if roots[1] then
    return "Several folders hold such a module. Choose one:\n  --root "
      .. table.concat(roots, "\n  --root ")
  end
  local known = {}
  for _, name in ipairs(host.ask("list", "game", "")) do
    known[match(name, "(.*)%.lua$") or name] = name ~= module.name or nil
  end
  if find(module.message, "'%.%./") then return OUTSIDE end
  return "Put the module's Lua file in the game's folder, install it, or name the folder that "
    .. "holds it with --root or --modules. C modules cannot be loaded."
    .. host.suggest(module.name, known)
end

local function about_version(message)
  local name = find(message, "a nil value") and match(message, "'([%w_]+)'")
  if ONLY_IN[OTHER][name] then
    return "The game uses the '" .. name .. "' of Lua " .. OTHER .. ", so " .. SWITCH
  end
  local maybe = "the game was written for Lua " .. OTHER .. ", " .. SWITCH
  if find(message, " near ") then
    for _, file in ipairs(broken) do
      if find(message, file .. ":", 1, true) then return "Correct that line's syntax." end
    end
    return "Correct that line's syntax. Or, if " .. maybe
  end
  for _, symptom in ipairs(SYMPTOMS[OTHER]) do
    if find(message, symptom, 1, true) then return "If " .. maybe end
  end
end

local function way_out(message)
  if find(message, "global 'love'") or find(message, "module 'love[.']") then return LOVE end
  for _, module in ipairs(modules.missing) do
    if find(message, module.message, 1, true) then return about_missing(module) end
  end
  if find(message, "cannot open %.%./") then return OUTSIDE end
  local is_missing_field = find(message, "a nil value") and not find(message, "global '")
  if is_missing_field and DEBUG_ONLY[match(message, "'([%w_]+)'")] then
    return "Of the debug library, games get only getinfo and traceback." .. STAND_IN
  end
  local by_version = about_version(message)
  if by_version then return by_version end
  -- A game that tried a module under `pcall` fails later, in words of its own.
  for _, module in ipairs(modules.missing) do
    if is_c_module(module.name) then
      return "The game asked for a module earlier, and did not get it. "
        .. about_c_module(module.name)
    end
  end
  if refused_program then
    return "The game tried to run `" .. refused_program .. "` earlier, and Moonkeep runs no "
      .. "other programs." .. STAND_IN
  end
end

--- A message handler for xpcall.
function advice.explain(problem)
  local message = blame.handler(problem)
  local help = way_out(message)
  return help and message .. "\n" .. help or message
end

return advice
