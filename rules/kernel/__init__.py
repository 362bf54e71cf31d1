"""What every rule stands on: the game's rulebook, a creature's figures, and the scene that a command changes."""
