"""Rules that hold a file to its `.editorconfig`."""
