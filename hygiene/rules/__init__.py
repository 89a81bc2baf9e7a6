"""The rules. Each has a module, whose docstring and examples are its manual."""
