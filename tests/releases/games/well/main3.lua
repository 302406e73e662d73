-- $Name: Well$
-- luacheck: std lua51, read globals room obj timer rnd p, globals game
require "timer"

local drips, coins = 0, 0

function game.timer()
  drips = drips + 1
  return true, false
end

room {
  nam = "main",
  obj = {
    obj {
      nam = "well",
      dsc = "A {well}.",
      act = function()
        timer:set(100)
        coins = coins + 1
        p("Coins " .. coins .. ", drips " .. drips .. ", roll " .. rnd(1000) .. ".")
      end,
    },
  },
}
