"""What `hygiene init` adds to a repository. Files are edited as text, so that every comment stays."""
