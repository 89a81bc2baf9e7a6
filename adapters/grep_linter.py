"""`hygiene grep`, as a script to name in a `.lintrunner.toml`. A copy of it works too."""

import os
import sys

if __name__ == "__main__":
    arguments = ["grep", *sys.argv[1:]]
    del sys.path[0]  # the neighbours of a copy could pose as our imports
    try:
        from hygiene.cli import main
    except ImportError:
        # Not installed for this Python: use the command, or else let the checkout install itself.
        import shutil
        import subprocess

        script = os.path.join(os.path.dirname(os.path.realpath(__file__)), os.pardir, "scripts", "hygiene")
        program = shutil.which("hygiene") or shutil.which(script)
        sys.exit(subprocess.call([program, *arguments]) if program else "hygiene is not installed")
    main(arguments)
