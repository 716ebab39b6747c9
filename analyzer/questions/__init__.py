"""The questions that are asked of a game. Each returns plain values; none prints."""
