"""What the real tools make of a text. Each gives None for a text that its tool rejects."""

import ast
import re
import subprocess
import tempfile
import tomllib
import warnings
from pathlib import Path
from xml.etree import ElementTree

import html5lib
import yaml
from markdown_it import MarkdownIt


def _run(command, name, data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        return subprocess.run([*command, name], cwd=folder, input=b"", capture_output=True, timeout=60)


def python(data):
    """The syntax tree, without the trailing blanks of documentation strings."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Expr)
            and isinstance(node.value, ast.Constant)
            and isinstance(node.value.value, str)
        ):
            node.value.value = re.sub(r"[ \t]+(?=\n)", "", node.value.value)
    return ast.dump(tree)


def preprocessed(data):
    """The preprocessor's tokens. It folds the layout between them, and keeps literals as they are."""
    done = _run(["g++", "-std=gnu++17", "-E", "-P", "-w"], "a.cpp", data)
    tokens = rb"""(?s)(?:u8|[uUL])?R"([^\s()]*)\(.*?\)\1"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S"""
    return None if done.returncode else [token[0] for token in re.finditer(tokens, done.stdout)]


def cmake_output(data):
    done = _run(["cmake", "-Wno-dev", "-P"], "a.cmake", data)
    return None if done.returncode else re.sub(rb"column \d+|\S*a\.cmake", b"", done.stderr)


def shell_output(data):
    if _run(["bash", "-n"], "a.sh", data).returncode:
        return None
    done = _run(["bash"], "a.sh", data)
    return done.stdout, done.returncode


def pretty_printed(data):
    done = _run(["bash", "--pretty-print", "-O", "extglob"], "a.sh", data)
    return None if done.returncode else done.stdout.rstrip(b"\n")


def make_output(data):
    done = _run(["make", "-srn", "-f"], "Makefile", data)
    return None if done.returncode else done.stdout


def yaml_events(data):
    try:
        return [(type(event), getattr(event, "value", None)) for event in yaml.parse(data, yaml.SafeLoader)]
    except yaml.YAMLError:
        return None


def toml_values(data):
    try:
        return [tomllib.loads(data.decode())]
    except ValueError:
        return None


def rendered(data):
    """The HTML, without the layout after a block of raw HTML."""
    html = MarkdownIt("commonmark").render(data.decode())
    return re.sub(r"\s+(?=</blockquote>|</li>|\Z)", "", html)


def ignored(data):
    names = b"\0".join(
        [b"a", b"a ", b"a  ", b"a\t", b"a\\", b"a\\ ", b"#a", b" ", b"\t", b"a b", b"a\r", b"a\tb"]
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, ".gitignore").write_bytes(data)
        subprocess.run(["git", "init", "-q", "--template="], cwd=folder, check=True)
        return [
            subprocess.run(
                ["git", "check-ignore", "-z", "--stdin"], cwd=folder, input=names, capture_output=True
            ).stdout
        ]


def perl_output(data):
    done = _run(["perl"], "a.pl", data)
    return None if done.returncode else done.stdout


def r_tree(data):
    program = "dput(parse(commandArgs(TRUE), keep.source = FALSE))"
    done = _run(["Rscript", "--vanilla", "--default-packages=NULL", "-e", program], "a.R", data)
    return None if done.returncode else done.stdout


def generated_c(name, program, option):
    """The tokens of the program that flex or bison writes, without its headers and its line numbers."""

    def meaning(data):
        done = _run(["sh", "-c", f"{program} {option} -o a.c $0 && cat a.c"], name, data)
        return None if done.returncode else preprocessed(re.sub(rb"(?m)^# *include.*", b"", done.stdout))

    return meaning


def fortran_tree(name, *options):
    """gfortran's parse tree of a main program's body."""

    def meaning(data):
        command = ["gfortran", "-std=legacy", "-w", "-fsyntax-only", "-fdump-fortran-original", *options]
        done = _run(command, name, data + b"\n      end\n")
        return None if done.returncode else done.stdout

    return meaning


def xml_tree(data):
    """Canonical XML, which has no comments."""
    try:
        return ElementTree.canonicalize(data)
    except ElementTree.ParseError:
        return None


def html_tokens(data):
    """The tree without its comments, and without the blanks after the root, which parsers move into it."""
    tokens = list(html5lib.getTreeWalker("etree")(html5lib.parse(data.decode().rstrip())))
    return [token for token in tokens if token["type"] != "Comment"]
