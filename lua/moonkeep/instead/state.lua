-- All that INSTEAD's own program would keep outside Lua. It is plain data, so that a shortcut
-- covers it. Text is as the library wrote it, with its tags and in the game's encoding.
return {
  title = "",
  ---@type string?
  picture = nil,
  --- { text, typed } for the last move, and in a parser game for those before it.
  passages = {},
  ways = "",
  inventory = "",
  --- How many moves the player has made, and how many passages the game has written.
  moves = 0,
  written = 0,
  --- Milliseconds between the timer's ticks, or 0, and until the next one.
  period = 0,
  due = 0,
  --- The sound that each channel repeats.
  endless = {},
  --- What the game has set of its theme.
  theme = {},
  over = false,
}
