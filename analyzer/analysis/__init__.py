"""The figures of a game, which the commands share: of each bet, of the round, and as claimed."""
