-- Functions that a script has made, and has started or stored. A row cannot hold code, so it holds
-- a descriptor: { maker, nth, text }, where `maker` is the record whose replay makes the function;
-- or { like, upvalues, text }, for the same code as another with other values.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local reach = require "moonkeep.kit.scripts.reach"
local tracking = require "moonkeep.base.tracking"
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

--- Describes a new function by an earlier one of the same code, if its maker loops or has started
--- itself again. Otherwise each would hold the records of all before it.
function closures.shorten(fn, record)
  local model, upvalues = model_for(fn, record), {}
  if not model then return record.models and table.insert(record.models, fn) end
  for index, name, value in reach.upvalues(fn) do
    if reach.is_named(value) then
      upvalues[index] = { name = name, value = value }
    elseif not rawequal(value, select(2, debug.getupvalue(closures.original(model), index))) then
      return
    else
      upvalues[index] = {}
    end
  end
  local descriptor = descriptors[fn]
  descriptor.like, descriptor.upvalues, descriptor.maker, descriptor.nth =
    model, upvalues, nil, nil
end

--- A function with the code of `fn`, and these values for its upvalues.
function closures.clone(fn, upvalues)
  local clone, by_name = load(string.dump(fn)), {}
  for _, upvalue in ipairs(upvalues) do by_name[upvalue.name or false] = upvalue end
  for index, name, value in reach.upvalues(fn) do
    if by_name[name] then value = by_name[name].value end
    reach.set_upvalue(clone, index, value)
  end
  return clone
end

return closures
