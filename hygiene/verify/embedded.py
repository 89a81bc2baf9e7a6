"""Text that is not in its file's language: a template's tags, a notebook's cells, a shell's header."""

import re
from collections.abc import Iterator

from hygiene.verify.tokens import Token, Weight, documentation, matches_by_line, numbered_lines, unsure

_PROSE = ("markdown", "rst", "text")
_SUFFIXES = (".in", ".cmakein")
_PLACEHOLDER = re.compile(r"@\w+@|#\s*cmakedefine|\{\{|\{%")
_STATEMENT = re.compile(
    r"""
      (?<!\$) \{%[-+]? \s* [a-z]\w* (?:\s[^\n]{0,500}?)? [-+]?%\}                  # Jinja, Django, Liquid
    | (?<!\$) \{\#-? \s [^\n]{0,500}? \#\}
    | \{\{-? \s* (?: (?:if|range|with|define|template|include)\s[^\n]{1,500}? | end\s*-? | [\#/]\w+ ) \}\}
    | ^[ \t]* \{\{[ ] [A-Za-z_][\w.]* [ ]\}\} (?=[ \t]*$)                          # in place of whole lines
    | ^[ \t]* \#(?: (?:if|for|set)[ ]\$\w | end[ ](?:if|for|def) (?=[ \t]*$) )       # Cheetah, Velocity
    | <%[-=\#]? \s [^\n;]{0,500}? %>                                               # ERB, EJS
    | ^[ \t]* (?:%[ ]?|\$) (?:for|if) [ ] [^\n]{1,500} :(?=[ \t]*$)                      # Mako and its kin
    | <\#(?:if|list|assign) [ ] [^\n>]{1,500} >                                    # FreeMarker
    | \{ (?:if|foreach) [ ] \$\w [^\n{}]{0,500} \}                                 # Smarty
    """,
    re.VERBOSE | re.MULTILINE,
)
_EXPRESSION = re.compile(r"(?<!\w)\w*+\{\{-?\s*+(?:\.?[A-Za-z_][\w.]*+)\s*+(?:\|[^{}\n]{1,200})?-?\}\}\w*")
# Jinja's `trim_blocks` drops a newline that follows a tag at once.
_BLANK_AFTER_A_TAG = re.compile(r"(?<!\$)\{(?:%[^\n]{1,500}?(?<![-+%])%|#[^\n]{1,500}?(?<![-+])#)\}[ \t]++\n")
# So does Smarty, whose tags look like code unless the file ends a block.
_SMARTY_END = re.compile(r"\{/(?:if|for|foreach|section|while|block|capture|literal|function)\}")
_BLANK_AFTER_A_BRACE = re.compile(r"\}[ \t]++\n")
_MESSAGE = re.compile(r"(?s)(?<!`)\{%-?\s*(blocktrans(?:late)?)\b.{0,20000}?\{%-?\s*end\1")
_TEMPLATED = "the layout of a template differs"

_SHELL_SHEBANG = re.compile(r"#!\s*\S*(?:/|/env\s+)(?:ba|da|k|z)?sh\b")
_STARTS_ITSELF = re.compile(r"(?=.*\$\{?0)(?=.*\b(?:exec|exit)\b)")
_BATCH_STARTS_ITSELF = re.compile(r"%~\w*0")
_HEADER_LINES = 30

_NOTEBOOK_HEADER = re.compile(r"(?m)^# +jupytext:")
_DATABRICKS = "# Databricks notebook source"
_CELL = re.compile(r"# ?%%(?!\w)|# [+-](?:\s|$)")
_MARKDOWN_CELL = re.compile(r"\[(?:markdown|md)\]")
_FOREIGN_CELL = re.compile(r"\[raw\]|\blanguage=|^# ?%%(?!time|capture|prun)\w")
_MAGIC = re.compile(r"# ?(?:[\w, ]+= *)?[!%][\w./$]|# MAGIC\b|# Databricks notebook")


def with_embedded(name: str, language: str, text: str, tokens: list[Token]) -> Iterator[Token]:
    """`tokens` are what the language's reader made of `text`."""
    yield from _with_cells(text, tokens)
    yield from _template(name, language, text, tokens)
    if language != "shell" and language not in _PROSE:
        yield from _shell_header(text)


def _template(name: str, language: str, text: str, tokens: list[Token]) -> Iterator[Token]:
    if name.lower().endswith(_SUFFIXES):
        # A placeholder can stand for anything, even in a comment, so its neighbours' layout may count.
        lines = numbered_lines(text)
        yield from (unsure(line, number, _TEMPLATED) for number, line in lines if _PLACEHOLDER.search(line))
    is_template = language not in _PROSE and _has_tag_outside_values(text, tokens)
    if is_template:
        yield from (unsure(line, number, _TEMPLATED) for number, line in numbered_lines(text))
    if "{{" in text and language not in _PROSE:
        documented = "\0".join(token.value for token in tokens if token.weight is Weight.DOCUMENTATION)
        for number, tag in matches_by_line(_EXPRESSION, text):
            if tag[0] not in documented:
                yield unsure("".join(tag[0].split()), number, _TEMPLATED)
    if is_template or language != "python":
        for number, tag in matches_by_line(_BLANK_AFTER_A_TAG, text):
            yield unsure(tag[0], number, _TEMPLATED) if language in _PROSE else Token(tag[0].rstrip(), number)
        for number, tag in matches_by_line(_BLANK_AFTER_A_BRACE, text) if _SMARTY_END.search(text) else ():
            yield unsure(tag[0], number, _TEMPLATED)
        for number, message in matches_by_line(_MESSAGE, text):
            yield unsure(message[0], number, "the text of a message differs, by which it is translated")


def _has_tag_outside_values(text: str, tokens: list[Token]) -> bool:
    """A program may well hold a template in a string."""
    tags = set(_STATEMENT.findall(text))
    if not tags:
        return False
    values = "\0".join(
        token.value for token in tokens if token.weight in (Weight.PROGRAM, Weight.DOCUMENTATION)
    )
    return any(tag not in values for tag in tags if "\\" not in tag)


def _shell_header(text: str) -> Iterator[Token]:
    """A shell runs the first lines, up to the one that hands the file to its own interpreter."""
    head = numbered_lines("\n".join(text.split("\n", _HEADER_LINES)[:_HEADER_LINES]))
    last = next((number for number, line in head if _STARTS_ITSELF.match(line)), 0)
    if _SHELL_SHEBANG.match(text):
        for number, line in head[: last or None]:
            if line and not line.lstrip().startswith("#"):
                yield unsure(line, number, "a line differs that a shell runs too")
                if number == last:
                    yield Token(" ".join(line.split()), number, "shell")
    elif any(_BATCH_STARTS_ITSELF.search(line) for _, line in head):
        yield from (unsure(line, number, "a line differs that a shell runs too") for number, line in head)
    elif last and not text.startswith("#!") and text.startswith(("#if 0", "//", "/*", "':'", '":"')):
        yield from (
            unsure(line, number, "a line differs that a shell runs too") for number, line in head[:last]
        )


def _with_cells(text: str, tokens: list[Token]) -> Iterator[Token]:
    """Jupytext and Databricks store as comments whatever in a notebook is not in its main language."""
    has_header = text.startswith(_DATABRICKS) or ("jupytext:" in text and _NOTEBOOK_HEADER.search(text))
    if not has_header and "# %%" not in text and "#%%" not in text:
        yield from tokens
        return
    opener = ""
    for token in tokens:
        if token.weight is not Weight.COMMENT:
            yield token
        elif _CELL.match(token.value) and (has_header or "%%" in token.value):
            opener = token.value
            yield unsure(
                token.value.lstrip("# ").rstrip(), token.line, "the start of a notebook's cell differs"
            )
        elif _MARKDOWN_CELL.search(opener):
            yield documentation(token.value.rstrip(), token.line)
            if token.value.endswith("  ") and token.value.strip("# "):
                yield unsure("", token.line, "a hard line break in a notebook's cell came or went")
        elif _FOREIGN_CELL.search(opener):
            yield Token(token.value, token.line, "cell")
        elif _MAGIC.match(token.value) or _FOREIGN_CELL.match(token.value):
            opener = token.value if _FOREIGN_CELL.match(token.value) else opener
            yield Token(token.value.lstrip("# ").rstrip(), token.line, "cell")
        else:
            yield token
