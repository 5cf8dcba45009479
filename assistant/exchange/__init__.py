"""Import and export. Every file becomes a table, and one reader turns tables into entries."""
