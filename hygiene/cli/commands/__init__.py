"""One thin module a command. Its name is the command's, with `_` for `-`."""
