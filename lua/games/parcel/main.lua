-- Long & Short: a heron, a frog, and a parcel that is eleven years late.
require "partners"
require "items"
require "cast.prompt"
require "cast.sidle"
require "cast.gull"
require "cast.isla"
