"""The game: cards, rules, conditions, paytables, wagers and settling. No floats."""
