import os
import sys

from hygiene.cli import main

if __name__ == "__main__":
    # `python -m` puts the linted repository on the path, where its files could pose as our imports.
    sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]
    main()
