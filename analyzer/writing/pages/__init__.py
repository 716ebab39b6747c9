"""One module for each kind of result: its blocks for people, and its JSON for programs."""
