"""One module a language. A reader turns bytes into tokens, or raises `Rejected`."""
