-- All that INSTEAD's own program would keep outside Lua: the one record that this folder's modules
-- share. It is plain data, so that a shortcut covers it. Text is as the library wrote it, with its
-- tags and in the game's encoding.
return {
  --- How many moves the player has made, and how many passages, scenes and fades the game has.
  moves = 0,
  written = 0,
  scenes = 0,
  fades = 0,
  fade_steps = 0,
  over = false,
  --- While the library starts, and while the render callback runs.
  starting = false,
  in_callback = false,

  --- The room's name, and the line over the page.
  title = "",
  heading = "",
  ---@type string?
  picture = nil,
  --- { text, typed, echo } for the last move, and in a parser game for those before it.
  passages = {},
  ways = "",
  inventory = "",
  --- A parser's prompt, while it takes commands, and { line, words } after a completion.
  ---@type string?
  prompt = nil,
  completion = nil,

  --- Milliseconds between the timer's ticks, or 0, and until the next one.
  period = 0,
  due = 0,
  --- The generator's words, once the game has seeded it.
  dice = nil,

  --- The keys that are down, and the pointer's x, y and buttons.
  keys_down = {},
  pointer = { 0, 0, 0 },
  reads_pointer = false,
  --- What the game has set of `mouse_show`, `grab_events` and the like.
  switches = {},

  --- The theme's values, and those that differed from theme.ini when it was last applied.
  theme = {},
  theme_changes = {},
  theme_changed = false,
  background_changed = false,
  direct = false,
  --- Canvases, and the sprites that are kept by name or because the page shows them.
  screen = nil,
  background = nil,
  sprites = {},
  shown_sprites = {},
  sprites_made = 0,
  fonts = {},
  --- Whether the game has read back pixels that it plotted.
  plots_read = false,

  --- Each { name, file, plays, ends, serial }: the music, and what each channel last played.
  music = nil,
  channels = {},
  sounds_started = 0,
  --- Milliseconds for the last track to fade out, and for this one to fade in.
  music_fades = { 0, 0 },
  pans = {},
  volume = 127,
}
