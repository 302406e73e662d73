-- Moves a thing to and fro for as long as its room is on show.
return function(thing, from, to, seconds)
  ambient(function()
    while true do
      animate(thing, to, seconds, { ease = "in_out" })
      animate(thing, from, seconds, { ease = "in_out" })
    end
  end)
end
