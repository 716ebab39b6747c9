"""A module for each function of the library: the question, its result, and its tables."""
