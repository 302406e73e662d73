-- Functions that a script has made, and has started or stored. A row cannot hold code, so it holds
-- a descriptor. That has the function's `file`, its `text` and its `upvalues`; and either the
-- `maker`, a record whose replay makes it as its `nth`, or another function that it is `like`.
local blame = require "moonkeep.base.blame"
local bytecode = require "moonkeep.kit.scripts.bytecode"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local reach = require "moonkeep.kit.scripts.reach"
local records = require "moonkeep.kit.scripts.records"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local closures = {}

local contents_of, descriptors = tracking.contents, writer.closures

-- The function that each loaded descriptor stands for, once it has been made again.
local originals = setmetatable({}, { __mode = "k" })

--- The function that `fn` stands in for since a load; or `fn`, if it is its own.
function closures.original(fn)
  return originals[descriptors[fn] or false] or fn
end

function closures.describe(fn, descriptor)
  descriptors[fn], originals[descriptor] = descriptor, fn
end

--- The function of a descriptor, if this VM has made it.
function closures.made_from(descriptor)
  return originals[descriptor]
end

local function has_same_code(fn, model)
  return bytecode.number(closures.original(model)) == bytecode.number(fn)
end

--- The same code among a loop's models, or the functions that began a script and its makers.
local function model_for(fn, record)
  for _, model in ipairs(record.models or {}) do
    if has_same_code(fn, model) then return model end
  end
  local begins = record.begins
  while begins and descriptors[begins.call or false] do
    local ancestor = contents_of(descriptors[begins.call]).like or begins.call
    if has_same_code(fn, ancestor) then return ancestor end
    local maker = contents_of(descriptors[ancestor]).maker
    begins = maker and contents_of(contents_of(maker).begins)
  end
end

-- The coroutines and iterators that a described function has captured.
local captured = setmetatable({}, { __mode = "k" })

--- Each script is replayed alone, so none can bring back the place of one that another also moves.
local function report_if_shared(value, name, fn)
  if not (type(value) == "thread" or types.is_iterator(value)) then return end
  if captured[value] then
    local file = { kind = "file", title = "a script", where = blame.definition(fn) }
    hooks.unsaved(file, name, "a coroutine or an iterator that two scripts share")
  end
  captured[value] = true
end

--- Completes the descriptor of a new function, once all that it leads to is saved. If its maker
--- loops, or has started itself again, it is described by an earlier function of the same code.
--- Otherwise each would hold the records of all before it.
function closures.complete(fn, record)
  local descriptor, upvalues, model = descriptors[fn], {}, model_for(fn, record)
  if not model and record.models then table.insert(record.models, fn) end
  for index, name, value in reach.upvalues(fn) do
    if reach.is_named(value) then
      upvalues[index] = { name = name, value = value }
    else
      upvalues[index] = {}
      if hooks.unsaved then report_if_shared(value, name, fn) end
      local of_model = model and select(2, debug.getupvalue(closures.original(model), index))
      model = rawequal(value, of_model) and model
    end
  end
  descriptor.file, descriptor.upvalues = string.sub(debug.getinfo(fn, "S").source, 2), upvalues
  if model then descriptor.like, descriptor.maker, descriptor.nth = model, nil, nil end
end

--- A function with the code of `fn` and these upvalues. Also whether they were all that it needs.
function closures.clone(fn, upvalues)
  local clone, by_name, is_whole = load(string.dump(fn)), {}, true
  for _, upvalue in ipairs(upvalues) do by_name[upvalue.name or false] = upvalue end
  for index, name, value in reach.upvalues(fn) do
    if by_name[name] then value = by_name[name].value else is_whole = false end
    reach.set_upvalue(clone, index, value)
  end
  return clone, is_whole
end

--- The described function, if its file still has it word for word. An edit may have kept its maker
--- from coming to it.
function closures.find_unchanged(descriptor)
  local has_file, chunk = pcall(files.compile, descriptor.file)
  for _, fn in ipairs(has_file and bytecode.functions_in(chunk) or {}) do
    if bytecode.text(fn) == descriptor.text then
      local clone, is_whole = closures.clone(fn, records.copy(descriptor.upvalues))
      if is_whole then return clone end
    end
  end
end

return closures
