"""Reading: text, files and the catalog become games."""
