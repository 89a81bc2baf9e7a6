"""With `--scope all`, generated patterns and scripts give the lines of GNU grep and the bytes of GNU sed."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import need, source_of

from hygiene.core.errors import HygieneError
from hygiene.core.finding import apply_edits, merge_fixes
from hygiene.rules.grep import GrepRule

ATOMS = [
    *"aaabbc é.",
    *(r"\.", r"\w", r"\W", r"\s", r"\S", "[ab]", "[^a]", "[a-c]", "[]a]", r"[\.]", r"[a\]", "[[:alpha:]]"),
    *("[[:blank:]]", "[^[:alnum:]_]", "[[:upper:][:digit:]]", "[[:punct:]]", r"\\", r"\(", "[a-]", "中"),
]
ASSERTIONS = ["^", "$", r"\b", r"\<", r"\>"]
QUANTIFIERS = ["", "", "", "", "*", "+", "?", "{2}", "{1,2}", "{,2}", "{1,}"]
PIECES = [
    "a",
    "a",
    "b",
    "ab",
    "c",
    " ",
    "\t",
    ".",
    "\\",
    "A",
    "é",
    "É",
    "中",
    "1",
    "_",
    "]",
    "(",
    "-",
    "\f",
    "\r",
    "\u3000",
]
REPLACEMENTS = ["", "x", "&", r"\0", r"\&", r"\n", r"\t", r"\U&", r"\L&\E", r"\u&", "<", r"\\", r"\/", "é"]
ADDRESSES = [
    "",
    "",
    "",
    "2",
    "$",
    "2,3",
    "1,/a/",
    "0,/a/",
    "/b/",
    "/A/I",
    "/a/,/b/",
    "/c/,+1",
    "2~2",
    "/a/!",
    r"\,b,",
    "3,1",
    "/b/,2",
    "2,~4",
]


def pattern(random, depth=0):
    """Groups are not both repeated and able to be empty: there glibc itself is not consistent."""
    branches = []
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        parts = [random.choice(ATOMS)]
        for _ in range(random.randint(0, 3)):
            atom = (
                f"({pattern(random, depth + 1)})"
                if depth < 2 and random.random() < 0.2
                else random.choice(ATOMS)
            )
            parts.insert(random.randint(0, len(parts)), atom + random.choice(QUANTIFIERS))
        if not depth and random.random() < 0.4:
            parts.insert(random.choice((0, len(parts))), random.choice(ASSERTIONS))
        branches.append("".join(parts))
    return "|".join(branches)


def text(random):
    lines = ["".join(random.choices(PIECES, k=random.randint(0, 9))) for _ in range(8)]
    return ("\n".join(lines) + random.choice(("\n", "\n", "a"))).encode()


def script(random):
    commands = []
    for _ in range(random.choice((1, 1, 2))):
        regex, replacement = pattern(random), "".join(random.choices(REPLACEMENTS, k=random.randint(0, 3)))
        if random.random() < 0.3:
            regex, replacement = f"([ab]+|c)({pattern(random, 1)})", replacement + r"[\2\1]"
        elif random.random() < 0.1:
            regex = random.choice(("a*", "b?", "^", "$", r"(a|b)\1", "(a|ab)(c|bc)?"))
        flags = random.choice(("", "g", "g", "2", "2g", "I", "gI"))
        commands.append(f"{random.choice(ADDRESSES)}s/{regex}/{replacement}/{flags}")
    return random.choice((";", "\n", " ; ")).join(commands)


def our_lines(regex, data):
    source = source_of("a.txt", data)
    return [
        source.line_number(each.start) for each in GrepRule("x", pattern=regex, scope="all").check(source)
    ]


def gnu_lines(regex, data):
    done = subprocess.run(["grep", "-anE", "-e", regex], input=data, capture_output=True)
    return (
        None if done.returncode == 2 else [int(line.split(b":")[0]) for line in done.stdout.split(b"\n")[:-1]]
    )


def our_bytes(sed_script, data):
    rule = GrepRule("x", pattern="^", replacement=sed_script, scope="all")
    return apply_edits(data, merge_fixes(rule.check(source_of("a.txt", data)))[1])


def gnu_bytes(sed_script, data):
    done = subprocess.run(["sed", "-r", "-e", sed_script], input=data, capture_output=True)
    return None if done.returncode else done.stdout


def or_none(function, *arguments):
    try:
        return function(*arguments)
    except HygieneError:
        return None


@pytest.fixture(autouse=True)
def gnu_tools():
    for name in ("grep", "sed"):
        if b"GNU" not in subprocess.run([name, "--version"], capture_output=True).stdout:
            need(f"GNU {name}")


@given(st.randoms(use_true_random=True))
def test_generated_patterns(random):
    regex, data = pattern(random), text(random)
    assert or_none(our_lines, regex, data) == gnu_lines(regex, data), (regex, data)


@given(st.randoms(use_true_random=True))
def test_one_character_at_the_end_of_a_line(random):
    regex, data = random.choice(ATOMS) + random.choice(QUANTIFIERS) + "$", text(random)
    lines = gnu_lines(regex, data)
    assert our_lines(regex, data) == lines, (regex, data)
    assert GrepRule("x", pattern=regex).screen(source_of("a.txt", data)) or not lines


@given(st.randoms(use_true_random=True))
def test_generated_scripts(random):
    sed_script, data = script(random), text(random)
    if "/a*/" in sed_script or "/b?/" in sed_script:
        # After an empty match GNU sed steps one byte on, which splits a character. We step one character.
        sed_script, data = sed_script.replace("é", "e"), data.decode().encode("ascii", "ignore") or b"a"
    assert or_none(our_bytes, sed_script, data) == gnu_bytes(sed_script, data), (sed_script, data)


TEXT = (
    "a{1 *a a) ab-abab {}\n\nd t\tn\ncafé Zoë_x\n(?:a)\na|b+ :\n\u00a0\nx\\y/z\n".encode()
    + b"caf\xe9 \n\xd6\xd0a\r\n"
)


@pytest.mark.parametrize(
    "regex",
    [
        *(
            "a{1",
            "*a",
            "a)",
            "(",
            "[a",
            "a{2,1}",
            "a{}",
            "{}",
            "()",
            "a||b",
            "(?:a)",
            r"\d",
            r"\t",
            "a\\",
            "a**",
            "^*a",
        ),
        *(
            r"(ab)\1",
            r"\1",
            r"(a\1)",
            "[:space:]",
            "[[:nope:]]",
            "[z-a]",
            "[a-c-e]",
            "[[.a.]]",
            "[[=a=]]",
            "a\nd",
            "",
        ),
        *(
            r"caf\b",
            r"caf. $",
            r"\<Zo\w+\>",
            "[[:space:]]$",
            "^[[:space:]]$",
            "a{1001}",
            "a{40000}",
            r"[\w]",
            "^$",
            "a$",
        ),
        *(r"a\B", r"\`a", r"a\'", "^.a", "[^x]a", "a{,}", "x{0}y"),
    ],
)
def test_odd_patterns(regex):
    assert or_none(our_lines, regex, TEXT) == gnu_lines(regex, TEXT)


@pytest.mark.parametrize(
    "sed_script",
    [
        *(
            r"s|a\|b|X|g",
            r"s,a,\,,",
            "s/[/]/X/",
            r"s/\//X/",
            r"s/[\t]/X/",
            r"s/\x61/\x26/",
            r"s/a/\x5c/",
            r"s/\d097/X/",
        ),
        *(
            "s/a/b",
            "s/a/b/x",
            r"s/a/\1/",
            "s/a/b/0",
            "s/a/b/gg",
            "s/*a/b/",
            "s/a)/b/",
            "s/a{1/b/",
            "s//x/",
            "/a/s//x/g",
        ),
        *(
            "0s/a/b/",
            "1,s/a/b/",
            "1",
            "s/a/\\\n/",
            r"s/ /\n/;s/\n/N/",
            r"s/ /\n/;s/^./X/g",
            "s/a/b/ # note",
            "s/x*/-/g",
        ),
        *(
            r"s/(a)|(b)/[\1\2]/g",
            r"s/\w+/\u&/g",
            r"s/(.)(.)/\U\1\l\2\Ex/",
            r"s/\r$//",
            "s/.*/<&>/",
            r"s/\xe9/e/",
            "s a b ",
        ),
        *("$!s/$/;/", " 2 , 4 s/^/>/", r"s&a&\&&", "s/a/b/}", r"s/[\]/X/", r"s/[\\t]/X/g"),
    ],
)
def test_odd_scripts(sed_script):
    data = TEXT if "x*" not in sed_script else b"abxxc\n"
    assert or_none(our_bytes, sed_script, data) == gnu_bytes(sed_script, data)
