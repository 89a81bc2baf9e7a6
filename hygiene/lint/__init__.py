"""The one pipeline, from a file's name to its report."""
