"""Rules about malformed patterns."""
