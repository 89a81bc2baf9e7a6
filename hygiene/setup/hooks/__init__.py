"""Moves the hooks of pre-commit and prek."""
