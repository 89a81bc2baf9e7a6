"""Moves the entries of a `.lintrunner.toml`."""
