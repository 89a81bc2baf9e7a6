"""`hygiene lintrunner`, as a script to name in a `.lintrunner.toml`."""

import sys

from hygiene.cli import main

if __name__ == "__main__":
    main(["lintrunner", *sys.argv[1:]])
