"""What the user reads: one module a format."""
