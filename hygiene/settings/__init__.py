"""The settings, and what they and the repository ask of one file."""
