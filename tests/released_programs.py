"""Commands, settings and suppression comments as they were written for each release.

To record a release's results, install it and run:
python tests/released_programs.py COMMIT PATH-TO-ITS-HYGIENE
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from support import ROOT, Repository

RECORDS = ROOT / "tests/released"

SETTINGS = """\
extend-select = ["tab", "invisible-character"]
ignore = ["extra-final-newlines"]
exclude = ["/third_party/"]
docstrings = "keep"
line-ending = "lf"
tab-width = 2
respect-gitattributes = true
respect-editorconfig = false

[per-file-ignores]
"/legacy/**" = ["regex", "tab"]

[rule-files.missing-final-newline]
include = ["*.py"]
exclude-globs = ["legacy/*"]

[languages]
"*.tmpl" = "cpp"
"*.page" = "text"
"/recordings/" = "data"

[[grep]]
name = "call-once"
pattern = 'std::call_once'
message = "Use c10::call_once"
replacement = 's/std::call_once/c10::call_once/'
fix = "safe"
scope = "code"
allowlist = '@allow-raw'
include-globs = ["**/*.cpp"]
exclude = ["c10/"]

[[grep]]
name = "line-length"
pattern = 'TODO|FIXME'
match-first-only = true

[[grep]]
name = "repo"
pattern = 'old_name'
replacement = 's/old_name/new_name/g'
"""
SOURCES = {
    "src/a.py": 'import re \n\n\ndef f():\n\t"""Doc. \n\t"""\n'
    '\treturn """x \n""", re.compile(r"\\s*=s\\*")\n\n',
    "src/b.cpp": 'void f() { std::call_once(x, "std::call_once"); } \n// TODO one\n// TODO old_name',
    "src/c.sh": "#!/bin/sh\ncat <<E \nx \nE\nmake \\ \n all\n",
    "src/d.tmpl": "int\u00a0a; \r\n",
    "src/e.page": "Some words stand here. \n",
    "src/line.py": "a = 1  # hygiene: ignore[trailing-whitespace, tab] \nb = 2  # hygiene: ignore[nope]\n",
    "src/file.cpp": "// hygiene: ignore-file[whitespace]\nint a; \n/* hygiene: ignore[call-once] */\n",
    "src/literal.py": 'import re\nre.compile(r"""\n=s*\n""")  # hygiene: ignore[regex]\n',
    "c10/once.cpp": "std::call_once(x);\n",
    "legacy/old.py": 'import re\nif re.compile("("):\n\tpass',
    "recordings/one.py": "a = 1 \n",
    "third_party/x.c": "int x; \n",
    "kept.c": "int k; \n",
    "README.md": "One  \ntwo \n",
    ".gitattributes": "kept.c -whitespace\n",
    ".editorconfig": "[*.md]\ntrim_trailing_whitespace = false\n",
}
IN_PYPROJECT = re.sub(r"(?m)^(\[+)", r"\1tool.hygiene.", f"[]\n{SETTINGS}").replace(".]", "]", 1)
LATER_SETTINGS = """\
required-version = ">=0.2"
extend-select = ["repo", "editorconfig", "large-file", "smart-quote"]
exclude-regex = ['^third_party/']
max-file-kb = 1

[[rule-files.tab]]
include-regex = ['[.]py$']

[[grep]]
name = "shouting"
pattern = '(?<=// )todo'
syntax = "python"
ignore-case = true
types = ["c++"]

[[grep]]
name = "licence"
pattern = 'void.*one'
multiline = true
negate = true
types-or = ["c", "c++"]
exclude-types = ["header"]
"""
LATER_SOURCES = {
    "src/block.py": "# hygiene: off[whitespace]\na = 1 \n# hygiene: on\n"
    "# hygiene: ignore-next-line[tab]\nb = 2 \n",
    "src/large.json": "[" + "1, " * 400 + "1]\n",
    "tests/data/input.py": "a = 1 \n",
}
TREES = {
    "later keys": {**SOURCES, **LATER_SOURCES, "hygiene.toml": LATER_SETTINGS},
    "defaults": SOURCES,
    "hygiene.toml": {**SOURCES, "hygiene.toml": SETTINGS},
    "pyproject.toml": {**SOURCES, "pyproject.toml": IN_PYPROJECT},
}
EDITED = {"src/c.sh": SOURCES["src/c.sh"] + "echo new \n"}
AS_JSON = "--output-format=json"
SPACES = "--pattern=[[:blank:]]$ --replace-pattern=s/[[:blank:]]+$// --linter-name=SPACES --error-name=blank"
OWN_FILES = "src c10 legacy recordings third_party kept.c README.md"
COMMANDS = {
    "defaults": [
        f"check --all {AS_JSON}",
        f"check {AS_JSON} --changed-lines",
        f"check {AS_JSON} --since HEAD -j 1 -v",
        f"check --all {AS_JSON} --select regex,literal-trailing-whitespace --ignore regex-invalid",
        "check src/b.cpp --output-format concise --extend-select tab",
        "check src/b.cpp --output-format github",
        "check src/b.cpp --output-format sarif",
        "check src --statistics",
        "check no-such-file",
        "check --all --select nope",
        "fix --all --diff",
        f"fix --all {AS_JSON}",
        f"fix --all --unsafe-fixes {AS_JSON}",
        "fix - --stdin-filename a.py",
        f"verify {AS_JSON}",
        f"grep {SPACES} -- src/a.py src/c.sh kept.c",
        f"grep {SPACES} --scope=all -- src/a.py",
        "grep --pattern=TODO --match-first-only --allowlist-pattern=nothing -- src/b.cpp",
        "grep --pattern=( -- src/b.cpp",
    ],
    "hygiene.toml": [
        f"check {OWN_FILES} {AS_JSON}",
        f"check {OWN_FILES} {AS_JSON} --select repo,line-length",
        f"check third_party/x.c {AS_JSON}",
        f"fix --force-exclude --hook {AS_JSON} third_party/x.c src/b.cpp",
        f"fix {OWN_FILES} {AS_JSON}",
        "lintrunner --linter-name=LINT --ignore=regex -- src/a.py src/b.cpp third_party/x.c",
    ],
    "pyproject.toml": [f"check {OWN_FILES} {AS_JSON}", f"fix {OWN_FILES} --unsafe-fixes {AS_JSON}"],
}
COMMANDS["later keys"] = [
    f"check --all {AS_JSON}",
    f"check --all --staged --exit-zero --no-cache {AS_JSON}",
    "check src/block.py --output-format gitlab",
    f"fix --all --guard true {AS_JSON}",
    "lintrunner --only=whitespace -- src/block.py",
]
PROGRAMS = [(tree, command) for tree, commands in COMMANDS.items() for command in commands]


def result_of(program, tree, command, folder):
    repo = Repository.create(folder / "repo")
    repo.commit(TREES[tree])
    repo.write(EDITED)
    before = {**TREES[tree], **EDITED}
    done = repo.run(program, *command.split(), input=b"x = 1 \n")
    after = {name: repo.read(name).decode() for name in before}
    output = done.out.replace(str(repo.path.resolve()), "ROOT")
    if command.startswith(("grep", "lintrunner")):
        output = [json.loads(line) for line in output.splitlines()]
    elif AS_JSON in command or command.endswith(("sarif", "gitlab")):
        output = json.loads(output)
    edited = {name: text for name, text in after.items() if text != before[name]}
    return {"status": done.returncode, "output": output, "edited": edited}


if __name__ == "__main__":
    results = {}
    for tree, command in PROGRAMS:
        with tempfile.TemporaryDirectory() as scratch:
            results[f"{tree}: {command}"] = result_of(sys.argv[2], tree, command, Path(scratch))
    rows = (f"{json.dumps(key)}: {json.dumps(result)}" for key, result in results.items())
    (RECORDS / f"{sys.argv[1]}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
