"""What `hygiene init` changes in a repository. All comments and all untouched lines stay."""
