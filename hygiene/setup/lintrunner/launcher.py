# Runs hygiene for lintrunner, from the environment that `lintrunner init` makes.
import os
import shutil
import subprocess
import sys

ENV = os.path.abspath(".lintbin/hygiene")
PYTHON = os.path.join(ENV, "Scripts/python.exe" if os.name == "nt" else "bin/python")


def tools() -> "tuple[list[str], list[str]]":
    if shutil.which("uv"):
        venv = ["uv", "venv", "--no-project", "--python=>=3.11"]
        return venv, ["uv", "pip", "install", "--python", PYTHON]
    names = [sys.executable, *(f"python3.{n}" for n in range(11, 20)), "python", "py"]
    probe = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))"
    for python in filter(None, map(shutil.which, names)):
        if not subprocess.run([python, "-Ic", probe], capture_output=True).returncode:
            return [python, "-Im", "venv"], [PYTHON, "-Im", "pip", "install"]
    sys.exit("hygiene needs uv on PATH, or Python 3.11 or later with its venv module")


def main(action: str, *words: str) -> "int | str":
    if action != "install":
        program = [PYTHON, "-Im", "hygiene"] if os.path.exists(PYTHON) else ["hygiene"]
        if not shutil.which(program[0]):
            return "hygiene is not installed; run `lintrunner init`"
        return subprocess.call([*program, action, *words])
    if words[0] == "--dry-run=1":
        print(f"Would install {words[1]} into {ENV}")
        return 0
    venv, install = tools()
    shutil.rmtree(ENV, ignore_errors=True)
    if subprocess.call([*venv, ENV]):
        return f"cannot make {ENV}"
    with open(os.path.join(ENV, ".gitignore"), "w") as file:
        file.write("*\n")
    return subprocess.call([*install, words[1]])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
