-- Slides scenery to and fro for as long as its room is on show.
return function(thing, from, to, seconds)
  ambient(function()
    while true do
      animate(thing, { x = to }, seconds, { ease = "in_out" })
      animate(thing, { x = from }, seconds, { ease = "in_out" })
    end
  end)
end
