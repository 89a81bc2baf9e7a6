"""Runs a command, and writes its status, seconds and peak megabytes to a file.

A child's peak memory starts at that of its parent, so the parent has to be as small as this.
"""

import os
import sys
import time

if __name__ == "__main__":
    result, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    with open(result, "w") as file:
        print(os.waitstatus_to_exitcode(status), seconds, megabytes, file=file)
