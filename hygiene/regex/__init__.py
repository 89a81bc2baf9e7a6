"""Finds the regexes in source files, parses them, and lets the regex rules inspect them."""
