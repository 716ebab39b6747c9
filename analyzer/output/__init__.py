"""Documents, and each format that they are written in. Nothing here knows the game."""
