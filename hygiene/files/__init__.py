"""What to look at, and how to read and write it safely."""
