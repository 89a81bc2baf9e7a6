"""The real parsers, which are slow to import and to run."""
