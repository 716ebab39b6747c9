"""The game: cards, ranking, rules, paytables, bets and settling. No I/O and no floats."""
