---@meta
-- Moonkeep's Lua API, for editors that use the Lua language server. It is never run.
-- luacheck: allow defined, no unused, ignore 131

---@alias Diagonal "northeast"|"northwest"|"southeast"|"southwest"
---@alias Direction "north"|"south"|"east"|"west"|Diagonal
---@alias Kind "room"|"player"|"npc"|"global"|"thing"
---@alias SavedKind Kind|"dialogue"|"region"
--- A script, or a line for the player to say.
---@alias Handler string|fun(self: Thing|Npc, item: Thing)

--- A rectangle, `{ x, y, width, height }`, or a polygon, `{ x1, y1, x2, y2, x3, y3, ... }`.
---@alias Shape number[]

---@class Place
---@field x? number
---@field y? number
---@field facing? Direction

---@class Animation
---@field row? integer Counted from 1 at the top of the sheet.
---@field frames? integer|integer[] How many in the row, or their numbers along the whole sheet.
---@field fps? number 8 by default.
---@field durations? number|number[] In milliseconds, for every frame or for each.
---@field flip? boolean Mirrors the frames.
---@field tag? string The Aseprite tag to play.
---@field image? string A sheet of its own.
---@field files? string[] One picture a frame.
---@field width? integer
---@field height? integer
---@field offset? number[] Moves the picture from the feet by `{ x, y }`.
---@field sounds? table<integer, string> By frame.

---@class Sprite
---@field image? string The sheet, or an Aseprite export, in assets.
---@field width? integer Of one frame.
---@field height? integer Of one frame.
---@field offset? number[] Moves the picture from the feet by `{ x, y }`.
---@field animations? table<string, Animation> By name, or by name and facing: `walk_east`.

---@class Visuals
---@field opacity? number From 0 to 1.
---@field tint? string A colour that multiplies its own.
---@field zoom? number
---@field rotation? number In degrees.
---@field parallax? number|number[] How far it scrolls with the room, from 0 for not at all.
---@field mask? string A picture that cuts a walk-behind out of the background.

--- Every field of an entity is saved, your own too.
---@class Entity
---@field name? string As it was declared.
---@field label? string What the player reads and types. The name by default.
---@field transient? string[] Fields that are not saved.
---@field [string] any
local entity = {}

--- Writes its row now. Every turn and every save does that anyway.
function entity:persist() end

---@class Global: Entity

---@class Room: Entity
---@field look? string|fun(self: Room) Its description, or a script for `look`.
---@field setup? fun(self: Room) Makes the scene match the state, on each arrival and each load.
---@field enter? fun(self: Room, from?: Room) Runs on a real arrival, after `setup`.
---@field leave? fun(self: Room, to: Room) Runs before the player goes.
---@field background? string A picture or a Tiled map in assets. A larger one scrolls.
---@field walk? Shape|Shape[]|Shape[][]|string A shape, an outline and holes, islands, or a mask.
---@field scale? number[][] Actors' sizes, as `{ y, factor }` pairs.
local room = {}

--- The NPCs here, hidden ones too.
---@return Npc[]
function room:npcs() end

--- The things here, hidden ones too.
---@return Thing[]
function room:things() end

--- A thing, an NPC or the player.
---@class Figure: Entity
---@field room? string The name of the room that it is in.
---@field hidden? boolean Keeps it out of sight and reach.
---@field scenery? boolean It is drawn, but cannot be clicked or named.
---@field removed? boolean True after `remove`.
---@field look? Handler
---@field use? Handler
---@field talk? Handler
---@field take? boolean|Handler `true` picks it up.
---@field with? table<string, Handler> By the other item's name, or `["*"]` for any.
---@field exit? string The room that it leads to.
---@field arrive? Place Where the player appears in that room.
---@field x? number The middle of its feet.
---@field y? number The bottom of its feet.
---@field facing? Direction
---@field image? string A picture in assets.
---@field sprite? Sprite|string A table, or an Aseprite export.
---@field portrait? Sprite|string Shown beside its lines.
---@field visuals? Visuals
---@field animation? string What its sprite loops. "idle" by default.
---@field icon? string Its picture in the inventory.
---@field area? Shape|"pixels" What can be clicked. "pixels" is its picture's opaque part.
---@field footprint? Shape What actors walk around, counted from its `x` and `y`.
---@field stand? Place|number|false Where an actor stands, or how far aside. `false` needs no walk.
---@field depth? number Higher is nearer. Its `y` by default.
---@field color? string Of its speech, such as "#ffcc66".
---@field default_verb? string The verb of a plain click.
---@field aliases? string[] Other names that the player may type.
---@field text? string|number Drawn, if it is in a close-up or an overlay.
---@field shortcut? string A key that clicks it, in a close-up or an overlay.
---@field drag? fun(self: Figure, x: number, y: number) Runs where it is let go, in one of those.
local figure = {}

--- Speaks a line, and waits until it is over.
---@param text string|number
function figure:say(text) end

--- Plays an animation of its sprite once, and waits for the end.
---@param animation string
function figure:play(animation) end

--- Takes it out of the game. `removed` is then true wherever it is still referenced.
function figure:remove() end

---@class Thing: Figure
---@field go? Handler Runs in place of going through its `exit`.

--- An NPC or the player.
---@class Actor: Figure
---@field speed? number Pixels a second. 60 by default.
local actor = {}

--- Walks there, and waits until it arrives.
---@param target Figure|Place|number An entity, a place, or an x.
---@param y? number|{ anywhere: boolean }
---@param options? { anywhere: boolean } `anywhere` ignores the floor.
---@return boolean finished False if the walk was interrupted.
---@return boolean got_there False also if the floor ended it elsewhere.
function actor:walk_to(target, y, options) end

--- Where its feet are now. Its `x` and `y` change only when a walk ends.
---@return number x, number y
function actor:current_position() end

--- Ends its walk where it has got to.
function actor:stop_walking() end

--- Keeps it a step behind another actor, from room to room.
---@param leader Actor
function actor:start_following(leader) end

function actor:stop_following() end

---@param target Direction|Figure|Place
function actor:face(target) end

--- Moves to a room at once. For the player, the scene changes.
---@param to string|Room
---@param place? Place
function actor:go(to, place) end

---@class Npc: Actor

---@class Player: Actor
---@field inventory? Thing[] What the player carries, oldest first.
---@field refusals? table<string, Handler> For unhandled verbs, by name; and "with" and "reach".
---@field selectable? boolean `false` keeps the person playing from switching to this player.
local hero = {}

--- Makes this the player whom commands move. No `leave` or `enter` runs.
function hero:take_control() end

---@param thing Thing|string
---@return boolean
function hero:has(thing) end

--- Moves a thing to the inventory, from wherever it is.
---@param thing Thing|string
function hero:pick_up(thing) end

--- Leaves a thing in this room, at `place` or at the player's feet.
---@param thing Thing|string
---@param place? Place
function hero:drop(thing, place) end

---@class Template: Entity
local template = {}

--- Makes a new NPC or thing, with the template's fields and then these.
---@param fields? Npc|Thing
---@return Npc|Thing
function template:spawn(fields) end

---@class Option
---@field [1] string|fun(): string What the player reads.
---@field id string Its name in saves.
---@field once? boolean It goes once it has been chosen.
---@field when? fun(): any It shows only while this returns true.
---@field run? string|fun() A script, or a line for the player to say.
---@field to? string|fun(): string? The next node, "end" or `back`. The same node by default.

---@class Nodes
---@field start Option[]
---@field spoken? boolean The player says each chosen option aloud.
---@field [string] Option[]

---@class Dialogue: Entity
local dialogue = {}

--- Offers a node's options until one leads to "end" or none is left.
---@param node? string "start" by default.
function dialogue:run(node) end

--- Whether the player has ever chosen this once-only option.
---@param id string
---@return boolean
function dialogue:chosen(id) end

--- An older save, as `migrate` sees it.
---@class Save
local save = {}

--- The saved fields of an entity, to change in place, or nil if it has no row.
---@param kind SavedKind|"file" "file" gives the variables of "main", "rooms.quay" or "_G".
---@param name string
---@return table|nil
function save:get(kind, name) end

--- Iterates over the name and saved fields of every entity of a kind that has a row.
---@param kind SavedKind
---@return fun(): string, table
function save:each(kind) end

--- Renames an entity, and every reference to it. A room takes its things along.
---@param kind SavedKind
---@param old string
---@param new string
function save:rename(kind, old, new) end

--- Forgets what was saved for an entity.
---@param kind SavedKind
---@param name string
function save:delete(kind, name) end

--- `Room "name" { ... }` declares a room, in rooms/name.lua.
---@class Rooms
---@field get fun(name: string): Room
---@overload fun(name: string): fun(fields: Room): Room
Room = {}

--- `Player "name" { room = "first" }` declares a player, in main.lua. The first begins.
---@class Players
---@field current fun(): Player The one in control.
---@field get fun(name: string): Player
---@overload fun(name: string): fun(fields: Player): Player
Player = {}

---@class Panel: Room
---@field inventory? boolean `false` hides the inventory while this close-up is open.
---@field x? number The left of its background, on the screen.
---@field y? number The top of its background, on the screen.

--- `Closeup "name" { ... }` declares a room that `show` opens in place of the player's.
---@class Closeups
---@field get fun(name: string): Panel
---@overload fun(name: string): fun(fields: Panel): Panel
Closeup = {}

--- `Overlay "name" { ... }` declares a room that `show` puts on top while play goes on.
---@class Overlays
---@field get fun(name: string): Panel
---@overload fun(name: string): fun(fields: Panel): Panel
Overlay = {}

--- Opens a close-up or an overlay, and runs its `setup` and `enter`.
---@param panel string|Panel
function show(panel) end

--- Closes a close-up or an overlay, and runs its `leave`.
---@param panel string|Panel
function hide(panel) end

---@class VerbKeys
---@field label? string What the window calls it.
---@field words? string[] Other words or phrases to type.
---@field refusal? Handler For a figure with no handler.
---@field walk? boolean Whether the player first walks up to the figure. True by default.
---@field preposition? string Makes it take an item and a target. Its field is a table by item.

--- `Verb "name" { ... }` declares a verb, or changes a built-in one, in main.lua.
---@class Verbs
---@field drop fun(name: string) Takes a built-in verb away.
---@field select fun(name: string|nil) Makes it the verb of the player's next click.
---@overload fun(name: string): fun(keys: VerbKeys)
Verb = {}

--- `Npc "name" { ... }` declares a character, in main.lua.
---@class Npcs
---@field get fun(name: string): Npc
---@field template fun(name: string): fun(fields: Npc): Template
---@overload fun(name: string): fun(fields: Npc): Npc
Npc = {}

--- `Thing "name" { ... }` declares a prop, an item or an exit, in the room where it starts.
---@class Things
---@field get fun(name: string): Thing By "room/name", or by "name" if it starts in no room.
---@field template fun(name: string): fun(fields: Thing): Template
---@overload fun(name: string): fun(fields: Thing): Thing
Thing = {}

---@class Region: Entity
---@field area? Shape
---@field enter? string|fun(self: Region, actor: Actor) Runs as an actor walks in.
---@field leave? string|fun(self: Region, actor: Actor) Runs as an actor walks out.
---@field hidden? boolean Turns it off.

--- `Region "name" { area = ... }` declares a part of the floor, in its room's file.
---@class Regions
---@field get fun(name: string): Region By "room/name".
---@overload fun(name: string): fun(fields: Region): Region
Region = {}

--- `Global "name" { ... }` declares saved state that belongs to no one, in main.lua.
---@class Globals
---@field get fun(name: string): Global
---@overload fun(name: string): fun(fields: table): Global
Global = {}

--- `Dialogue "name" { start = { option, ... } }` declares a dialogue tree.
---@class Dialogues
---@field get fun(name: string): Dialogue
---@overload fun(name: string): fun(nodes: Nodes): Dialogue
Dialogue = {}

--- Makes a table of your own an entity. It keeps its metatable and gains `persist`.
---@generic T: table
---@param t T
---@param kind Kind
---@param name string
---@return T
function persistable(t, kind, name) end

--- Names a metatable in saves, so that it may move to another file. The name must not change.
---@generic T: table
---@param name string
---@param metatable T
---@return T
function register_class(name, metatable) end

--- The narrator speaks a line, and the script waits until it is over.
---@param text string|number
function say(text) end

---@param seconds number Of game time.
function wait(seconds) end

--- Runs `script` with input blocked. The player may skip it, with the same outcome.
---@param script fun()
function cutscene(script) end

--- Runs the functions side by side, and waits for them all.
---@param ... fun()
function together(...) end

--- Starts a story script that runs beside the player.
---@param script fun()
---@overload fun(owner: Entity, method: string)
function start(script) end

--- Starts a scenery script, which ends when the player leaves. Call it from `setup`.
---@param script fun()
function ambient(script) end

--- Runs `owner:method()` as a story script once this much game time has passed.
---@param seconds number
---@param owner Entity
---@param method string
---@param options? { pauses: boolean } Whether it waits during dialogues, close-ups and cutscenes.
---@return string timer For `cancel`. It can be saved.
function after(seconds, owner, method, options) end

--- Stops a timer, and returns whether it had yet to fire.
---@param timer? string What `after` returned.
---@return boolean
function cancel(timer) end

--- Waits for the player to type a line, and returns it.
---@param prompt? string
---@return string
function ask(prompt) end

--- Waits for the player to pick one of the texts, and returns its number.
---@param texts string[]
---@return integer
function choose(texts) end

--- As an option's `to`, returns to the node before.
---@type string
back = "(back)"

--- Speaks a line that holds up neither the script nor the player.
---@param speaker Figure
---@param text string
function bark(speaker, text) end

--- Shows another room while `script` runs as a cutscene. The player stays put.
---@param place string|Room
---@param script fun()
function cutaway(place, script) end

--- Runs `listener` whenever the player enters or leaves any room. Call it at main.lua's top level.
---@param event "enter"|"leave"
---@param listener fun(room: Room, other?: Room)
function on(event, listener) end

--- Turns saves and autosaves off, or on again.
---@param allowed boolean
---@param why? string What the player is told while they are off.
function allow_saving(allowed, why) end

--- Ends the game as won, once this script has finished.
---@param text? string The narrator's last line.
function win(text) end

--- Ends the game as lost, once this script has finished.
---@param text? string The narrator's last line.
function lose(text) end

--- Fades to black or back, and waits for the end.
---@param direction "out"|"in"
---@param seconds? number 1 by default.
function fade(direction, seconds) end

--- Points a scrolling room's camera at a figure or a point. Nil follows the player again.
---@param target? Figure|number
---@param y? number
function camera(target, y) end

---@class Goals
---@field x? number
---@field y? number
---@field opacity? number
---@field tint? string
---@field zoom? number
---@field rotation? number
---@field parallax? number|number[]

--- Changes a figure's place or visuals smoothly, and waits for the end.
---@param target Figure
---@param goals Goals
---@param seconds number
---@param options? { ease?: "linear"|"in"|"out"|"in_out" }
---@return boolean finished False if something else took over one of the values.
function animate(target, goals, seconds, options) end

--- Shakes the scene, and does not wait.
---@param seconds number
---@param options? { strength?: number } In pixels.
function shake(seconds, options) end

--- Loops a track. One that is already playing goes on, and nil stops the music.
---@param file? string
---@param options? { volume?: number, fade?: number } From 0 to 1; a cross-fade's seconds.
function music(file, options) end

--- Plays a sound once, or with `loop` for as long as the room is on show. It does not wait.
---@param file string
---@param options? { loop?: boolean, volume?: number, fade?: number }
function sound(file, options) end

--- Stops that sound, looping or not. Nil stops every sound, but not the music.
---@param file? string
---@param options? { fade?: number }
function stop_sound(file, options) end

--- Text with named values, which is translated whole: `phrase("{n} coin", "{n} coins", { n = 3 })`.
---@param text string
---@param plural string
---@param values table<string, string|number|Entity>
---@return string
---@overload fun(text: string, values?: table<string, string|number|Entity>): string
function phrase(text, plural, values) end

--- Runs `change` on every save whose `save_version` is below `version`, lowest first.
---@param version integer
---@param change fun(save: Save)
function migrate(version, change) end

--- Values that outlive every save, such as the endings seen.
---@class Profile
---@field get fun(key: string): any
---@field set fun(key: string, value: any)
profile = {}

--- JSON from which every value that can be saved comes back exactly.
---@class Json
---@field encode fun(value: any): string
---@field decode fun(text: string): any
json = {}

--- Rows of JSON text that you write and read yourself.
---@class LuaController
---@field persist_room fun(name: string, text: string)
---@field persist_player fun(name: string, text: string)
---@field persist_npc fun(name: string, text: string)
---@field persist_global fun(name: string, text: string)
---@field fetch_room fun(name: string): string|nil
---@field fetch_player fun(name: string): string|nil
---@field fetch_npc fun(name: string): string|nil
---@field fetch_global fun(name: string): string|nil
luaController = {}
