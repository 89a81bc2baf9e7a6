"""Rules about blanks and line endings."""
