"""The game in English. Whatever is said of a hand, a pay or a rule is worded here."""
