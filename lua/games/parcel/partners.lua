-- The two players, and what they have to say to each other.

-- The sheets face east, so each tag is mirrored for the west.
local function both_ways(image, tags)
  local animations = {}
  for _, tag in ipairs(tags) do animations[tag .. "_west"] = { tag = tag, flip = true } end
  return { image = image, animations = animations }
end

long = Player "long" {
  label = "Long", aliases = { "heron" }, room = "office", color = "#3f66a0", speed = 290,
  stand = 140,
  sprite = both_ways("cast/long.json", { "idle", "walk", "talk", "reach", "stoop", "stamp" }),
  portrait = "portraits/long.json", icon = "icons/long.webp", area = "pixels",
  refusals = {
    use = "I can find no procedure for that.",
    take = "We deliver things. We do not collect them.",
    talk = "I have had better conversations with a franking machine.",
    with = "Those two have no business together.",
  },
}

short = Player "short" {
  label = "Short", aliases = { "frog" }, room = "office", color = "#1d7a5e", speed = 290,
  stand = 140,
  sprite = both_ways("cast/short.json", { "idle", "walk", "talk", "lick", "cheer" }),
  portrait = "portraits/short.json", icon = "icons/short.webp", area = "pixels",
  refusals = {
    use = "I gave it a poke. Nothing.",
    take = "My bag's only the size of a sandwich. It's got a sandwich in it.",
    talk = "Hello! No? Right you are.",
    with = "I like it! It won't work, but I like it.",
  },
}

function partner()
  return Player.current() == long and short or long
end

-- A handler with one answer for Long and another for Short. Each is a line or a function.
function either(as_long, as_short)
  return function(...)
    local answer = Player.current() == long and as_long or as_short
    if type(answer) == "function" then return answer(...) end
    Player.current():say(answer)
  end
end

function collect(thing)
  sound "sound/take.ogg"
  Player.current():pick_up(thing)
end

-- Where one goes, the other comes too, and stands a step ahead.
on("leave", function(_, to) partner():go(to.name) end)

on("enter", function(room, from)
  if not from then return end
  local leader = Player.current()
  local x = leader.x + (leader.facing == "west" and -130 or 130)
  partner():go(room.name, { x = x, y = leader.y + 8, facing = leader.facing })
end)

local function hint()
  if long.room == "island" then
    long:say "There are instructions by that doorbell. I shall read the high ones."
    short:say "And I'll do the low ones. Then we ring!"
  elseif parcel.room == "office" then
    short:say "The parcel's on top of the pigeonholes. That's your end of the business."
  elseif stamp.room == "office" then
    long:say "There is a stamp beneath the pigeonholes. It calls for someone low and sticky."
  elseif not parcel.stamped then
    long:say "One of us must hand the other something, and then stamp must meet parcel."
  elseif sidle.has_sail then
    short:say "To the ferry!"
  elseif not sidle.met then
    long:say "An island suggests a boat. There is a ferry at the far end of the beach."
  elseif sail.room ~= "beach" then
    short:say "Let's take the Captain his sail."
  elseif plank.removed then
    short:say "I sit on the low end of the seesaw. Then you stamp on the high end."
    long:say "Stamping is my profession."
  else
    short:say "If I had something to launch me, I could get that sail. A barrel's half a seesaw."
    long:say "And the other half would be a plank. I do not mind wading."
  end
end

local chat = Dialogue "partners" {
  start = {
    { id = "hint", "What's next?", run = hint, to = "end" },
    { id = "contract", "About our arrangement...", once = true, run = function()
      short:say "Herons eat frogs, don't they? As a rule?"
      long:say "Clause one: no partner shall eat another partner."
      short:say "What's clause two?"
      long:say "Not even a bit."
    end },
    { id = "name", "Why is it Long & Short, and not Short & Long?", once = true, run = function()
      long:say "It is alphabetical."
      short:say "You painted the sign, and I couldn't reach the brush."
      long:say "It is also alphabetical."
    end },
    { id = "bye", "Onward.", to = "end" },
  },
}

local function confer() chat:run() end

long.look = either("Immaculate.", "That's Long. I mostly know her from the knees down.")
long.talk = either("I talk to myself only when I need expert advice.", confer)
long.take = either("I am quite collected already.", "I've got her by the ankle. Now what?")
long.use = either("I am in use.", "No climbing. That's clause three.")
short.look = either("My partner. Keen, damp, and in no way delicious.", "Looking good, me!")
short.talk = either(confer, "You can do it, Short. Thanks, Short.")
short.take = either("Not in the beak. We agreed.", "I tried that once. It's called hopping.")
short.use = either("He works best when he is asked.", "Ready when I am!")
