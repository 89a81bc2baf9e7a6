"""The language server: a view of the one pipeline, for the text in an editor."""
