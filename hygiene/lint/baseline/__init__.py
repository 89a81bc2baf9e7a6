"""The findings that a tree had when a rule was switched on. Runs report only the others."""
