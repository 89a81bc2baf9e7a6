"""What a second reader of a file needs kept, whatever its language. Each `mark` adds to a scan."""
