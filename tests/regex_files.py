"""Small files that hold one pattern, each as a name and its bytes."""


def search(pattern):
    """Python, where the text of the match is used."""
    return "a.py", f'import re\nfound = re.findall(r"{pattern}", s)\n'.encode()


def ask(pattern):
    """Python, where it only matters whether there is a match."""
    return "a.py", f'import re\nif re.search(r"{pattern}", s):\n    pass\n'.encode()


def whole(pattern):
    return "a.py", f'import re\nfound = re.fullmatch(r"{pattern}", s)\n'.encode()


def grep(pattern):
    return "a.sh", f"grep -q '{pattern}' log\n".encode()


def egrep(pattern):
    return "a.sh", f"grep -Eq '{pattern}' log\n".encode()


def python(code):
    return "a.py", f"import re\n{code}\n".encode()


def shell(code):
    return "a.sh", f"{code}\n".encode()


def cmake(code):
    return "a.cmake", f"{code}\n".encode()


def cpp(code):
    return "a.cpp", f"{code}\n".encode()


def pre_commit_exclude(scalar):
    return ".pre-commit-config.yaml", f"exclude: {scalar}\n".encode()
