- id: hygiene
  name: hygiene (fix)
  description: Fix whitespace without changing what a program does, and report malformed regexes.
  entry: hygiene fix --force-exclude --hook
  language: python
  types: [] # some rules are about binaries and links too
  types_or: [file, symlink]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true # hygiene spreads the files over the cores itself
  verbose: true # or a run that passes would hide its warnings
  minimum_pre_commit_version: "3.2.0"

- id: hygiene-check
  name: hygiene (check)
  description: Report whitespace faults and malformed regexes, and change nothing.
  entry: hygiene check --force-exclude --hook
  language: python
  types: []
  types_or: [file, symlink]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"
