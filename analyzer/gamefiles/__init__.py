"""Game files and their keys, shorthands, and the catalog."""
