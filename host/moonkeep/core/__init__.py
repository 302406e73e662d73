"""The headless game: a playthrough, its history and saves, and the worker that runs its Lua."""
