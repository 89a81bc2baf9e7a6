"""One module a language: where its regexes are. Each has a `findings` function."""
