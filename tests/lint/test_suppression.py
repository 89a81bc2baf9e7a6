"""Blocks and next-line comments, and how suppressions meet `--changed-lines`."""

import pytest
from support import fixed, found

OFF, ON = "# hygiene: off[trailing-whitespace]\n", "# hygiene: on\n"
NEXT = "# hygiene: ignore-next-line[trailing-whitespace]\n"
BLANK, UNKNOWN, UNUSED = "trailing-whitespace", "unknown-suppression", "unused-suppression"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.py", f"a \n{OFF}b \nc \n{ON}d \n", [(1, BLANK), (6, BLANK)]),
        ("a.py", f"{OFF}a \n{ON}b \n{OFF}c \n", [(4, BLANK)]),
        ("a.py", f"{OFF}a \n{ON}b \n".replace("\n", "\r\n"), [(4, BLANK)]),
        ("a.py", f"\ufeff{OFF}a \n# hygiene: on (the table ends)\nb \n", [(4, BLANK)]),
        ("a.py", "# hygiene: off[whitespace]\na \n# hygiene: on[whitespace]\nb \n", [(4, BLANK)]),
        ("a.py", f"{OFF}# hygiene: off[tab]\n# hygiene: on[tab]\na \n", []),
        ("a.py", f'{OFF}s = "# hygiene: on"\na \n', []),
        ("a.c", "/* hygiene: off[trailing-whitespace] */\na; \n/* hygiene: on */\nb; \n", [(4, BLANK)]),
        (
            "a.md",
            "<!-- hygiene: off[trailing-whitespace] -->\na \n\n<!-- hygiene: on -->\nb \n",
            [(5, BLANK)],
        ),
        ("a.rst", ".. hygiene: off[trailing-whitespace]\n\nSome words \n", []),
        ("a.f90", "! hygiene: ignore-file[whitespace]\nend \n", []),
        ("a.f", "C hygiene: ignore-file[whitespace]\n      END \n", []),
        ("a.c", "/** hygiene: ignore-file[whitespace] */\na; \n", []),
        ("a.c", "/*\n * hygiene: ignore-file[whitespace]\n */\na; \n", []),
        ("a.cmake", "#[[ hygiene: ignore-file[whitespace] ]]\na() \n", []),
        ("README", "* hygiene: ignore-file[whitespace]\nis a comment. \n", [(2, BLANK)]),
        ("a.py", f"{OFF}a\n{ON}", [(1, UNUSED)]),
        ("a.py", f"{OFF}{OFF}a \n", [(2, UNUSED)]),
        ("a.py", ON, [(1, UNUSED)]),
        ("a.py", f"{OFF}a \n# hygiene: on[tab]\n", [(3, UNUSED)]),
        ("a.py", "# hygiene: off\na \n", [(1, UNKNOWN), (2, BLANK)]),
        ("a.py", f"# hygiene: off[trailing]\na\n{ON}", [(1, UNKNOWN)]),
        ("a.py", "# hygiene: off [trailing-whitespace]\n", [(1, UNKNOWN)]),
        ("a.py", f"{NEXT}a \nb \n", [(3, BLANK)]),
        ("a.py", f"{NEXT}\na \n", [(1, UNUSED), (3, BLANK)]),
        ("a.py", NEXT, [(1, UNUSED)]),
        ("a.py", NEXT.rstrip(), [(1, UNUSED), (1, "missing-final-newline")]),
        ("a.py", "# hygiene: ignore-next-line\na\n", [(1, UNKNOWN)]),
        ("a.py", f'{NEXT}"""A title.\n\nMore \n"""\nb \n', [(6, BLANK)]),
        (
            "a.py",
            "# hygiene: off by default\n# hygiene: on the whole\n# hygiene: offers\n# hygiene: on-call\n",
            [],
        ),
        ("a.py", "# Write `# hygiene: off[x]`, and then hygiene: on\n", []),
        ("a.md", "```python\n# hygiene: off[x]\n```\n", []),
    ],
)
def test_what_a_comment_covers(name, text, expected):
    assert [(each.line, each.rule) for each in found(name, text.encode())] == expected


def test_a_fix_leaves_a_block_alone():
    assert fixed("a.py", f"a \n{OFF}b \n{ON}c \n".encode()) == f"a\n{OFF}b \n{ON}c\n".encode()


@pytest.mark.parametrize(
    "comment", ["ignore-file[trailing-whitespace]", "off[whitespace]", "ignore-file[no-old]"]
)
def test_a_new_comment_for_an_old_line_is_in_use(repo, comment):
    settings = "[[grep]]\nname = 'no-old'\npattern = 'old ='\nmatch-first-only = true\n"
    repo.commit({"hygiene.toml": settings, "a.py": "x = 1\nold = 2 \n"})
    repo.write({"a.py": f"# hygiene: {comment}\nx = 1\nold = 2 \n"})
    assert repo.findings("--changed-lines") == []
    repo.write({"a.py": f"# hygiene: {comment}\nx = 1\n"})
    assert repo.findings("--changed-lines") == [("a.py", 1, UNUSED)]
