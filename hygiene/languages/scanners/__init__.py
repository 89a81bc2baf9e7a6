"""One small scanner a language. They mark data, also in code that does not parse."""
