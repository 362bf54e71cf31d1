"""The games, as pure functions on frozen values. Start at `rules.engine.apply`."""
