"""Rules about what a repository holds: markers, shebangs, modes, links and names."""
