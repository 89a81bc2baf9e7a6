"""Which language a file is in, and what each of its bytes is."""
