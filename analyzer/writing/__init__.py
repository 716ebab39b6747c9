"""Writing: results become neutral documents, and documents become text and files."""
