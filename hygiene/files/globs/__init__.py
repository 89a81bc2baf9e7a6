"""The ways to name files by a pattern."""
