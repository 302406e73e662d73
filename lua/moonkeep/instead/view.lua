-- What the window needs of the game, in the shape of host/moonkeep/kinds/instead/view.py.
local engine = require "moonkeep.instead.engine"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local page = require "moonkeep.instead.page"
local screen = require "moonkeep.instead.screen"
local sound = require "moonkeep.instead.sound"
local state = require "moonkeep.instead.state"

local view = {}

local declined

--- Says that the game had no use for a key or a click, which the window may then act on.
function view.decline(offer)
  declined = offer
end

local function typed_lines()
  local lines = json.list()
  for _, passage in ipairs(state.passages) do lines[#lines + 1] = passage.typed end
  return lines
end

function view.now()
  local links, takes, music = json.list(), json.list(), state.music
  for number, link in ipairs(page.links()) do
    links[number] = { label = link.label, kind = link.kind }
  end
  for _, event in ipairs { "key", "click", "text", "event" } do
    takes[#takes + 1] = engine.listens_for(event) and event or nil
  end
  takes[#takes + 1] = state.reads_pointer and "pointer" or nil
  takes[#takes + 1] = state.switches.grab_events and "every click" or nil
  takes[#takes + 1] = state.prompt and "typing" or nil
  return {
    title = page.title(),
    picture = page.picture(),
    links = links,
    screen = screen.recipe(),
    direct = state.direct,
    moves = state.moves,
    scenes = state.scenes,
    fades = state.fades,
    fade_steps = state.fade_steps,
    takes = takes,
    keys_down = json.list(order.plain_keys(state.keys_down)),
    declined = declined,
    typed = typed_lines(),
    completion = state.completion,
    cursors = state.switches.mouse_show and screen.cursors() or nil,
    click_sound = state.theme["snd.click"],
    music = music and { file = music.file, plays = music.plays, serial = music.serial },
    music_fades = state.music_fades,
    volume = state.volume,
    channels = sound.channels(),
  }
end

return view
