-- luacheck: std +moonkeep, globals state player
Room "attic" {}

Thing "shelf" {
  use = function()
    local box = { size = #state.boxes + 1 }
    table.insert(state.boxes, box)
    state.labels[tostring(box)], state.moths[box] = "box " .. box.size, box.size * 10
    state.choose = box.size % 2 == 0 and math.max or math.min
  end,
  look = function()
    local labels = {}
    for index, box in ipairs(state.boxes) do labels[index] = state.labels[tostring(box)] end
    say(table.concat(labels, ", ") .. "; " .. (state.choose or math.min)(1, 2) .. ".")
  end,
}

Thing "broom" {
  use = function()
    for box, moths in next, state.moths do
      state.moths[box] = nil
      say(moths .. " moths leave box " .. box.size .. ".")
    end
  end,
}
