"""`hygiene lintrunner`, as a script to name in a `.lintrunner.toml`. It also works as a copy."""

import os
import sys

if __name__ == "__main__":
    # Our checkout, and never the folder of a copy: its neighbours could pose as our imports.
    checkout = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    sys.path[:1] = [checkout] if os.path.isfile(os.path.join(checkout, "hygiene", "linter.py")) else []
    from hygiene.cli import main

    main(["lintrunner", *sys.argv[1:]])
