"""Edits the text of a `.pre-commit-config.yaml` at the positions that PyYAML gives."""

import json
import re
import textwrap
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import yaml

from hygiene.core.errors import HygieneError
from hygiene.setup.carried import Stays

_BLOCK_HEADER_COMMENT = re.compile(r"[|>][-+\d]*[ \t]+(#.*)")

_COMMENTED_OUT = re.compile(r"#[#\s]*(?:- +)?(?:id|repo|rev|hooks):")


def load(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise HygieneError(f"not valid YAML: {' '.join(str(error).split())}") from None


def take_comments(text: str, repo: int, hook: int | None) -> tuple[str, dict[str, list[str]]]:
    """Those in a hook or a repository and right above it, by key. They stay if one is a switched-off hook."""
    tokens = _tokens_of_item(text, repo, hook)
    start, end = tokens[0].start_mark.index, _end_of(text, tokens[-1])
    head, item, tail = text[:start], text[start:end], text[end:]
    above = re.search(r"(?m)(?:^ *#.*\n)+(?= *\Z)", head)
    beside = re.match(r" +#.*", tail)
    inside = _comments(text, tokens)
    comments = [
        *(above[0].splitlines() if above else ()),
        *inside,
        *(beside[0].splitlines() if beside else ()),
    ]
    if any(_COMMENTED_OUT.search(line) for line in comments):
        return text, {}
    by_key: dict[str, list[str]] = {}
    for comment in map(str.strip, comments):
        by_key.setdefault(_key_of(comment, item + (beside[0] if beside else "")), []).append(comment)
    for comment in inside:
        item = re.sub(rf"(?m)(?:\n *| +){re.escape(comment.strip())} *$", "", item, count=1)
    if above:
        head = head[: above.start()] + head[above.end() :]
    return head + item + tail[beside.end() if beside else 0 :], by_key


def _key_of(comment: str, item: str) -> str:
    """The key on its line, or on the next. Empty if there is none."""
    escaped = re.escape(comment)
    found = re.search(rf"(?m)^ *(\w+):.* {escaped} *$|^ *{escaped} *\n(?: *#.*\n)* *(\w+):", item)
    return (found[1] or found[2]) if found else ""


def _tokens_of_item(text: str, repo: int, hook: int | None) -> list[Any]:
    node = _item(_compose(text), "repos", repo)
    return _tokens(text, node if hook is None else _item(node, "hooks", hook))


def without(text: str, repo: int, hook: int | None) -> str:
    """Take out one hook, or with None a whole repository. The comments in it stay."""
    tokens = _tokens_of_item(text, repo, hook)
    start, end = tokens[0].start_mark.index, _end_of(text, tokens[-1])
    head, tail = text[:start].rstrip(" "), text[end:]
    rest_of_line, _, later_lines = tail.partition("\n")
    comments = _comments(text, tokens)
    if not head.endswith("\n") or rest_of_line.strip()[:1] not in ("", "#"):
        return text[:start] + "".join(f"{each.strip()}\n" for each in comments) + tail.lstrip(" ")
    indent = text[len(head) : start]
    comments += filter(None, [rest_of_line.strip()])
    if hook is None and any(_COMMENTED_OUT.search(each) for each in comments):
        # Or they would read as switched-off hooks of the repository above.
        comments.insert(0, f"# Of {load(text)['repos'][repo].get('repo')}:")
    kept = "".join(f"{each if each[0] == ' ' else indent + each}\n" for each in comments)
    if not kept and head.endswith("\n\n"):
        return head + later_lines.removeprefix("\n") if later_lines else head[:-1]
    return head + kept + later_lines


def with_repo(text: str, index: int, repo: Mapping[str, Any]) -> str:
    """Add a repository, in the manner of the others."""
    if text and not text.endswith("\n"):
        text += "\n"
    sequence = value_of(_compose(text), "repos")
    if sequence is None:
        return f"{text}repos:\n{block(repo, 2)}"
    if not sequence.value and _compose(text).flow_style:
        return f"{text[: sequence.start_mark.index]}[{json.dumps(repo)}]{text[sequence.end_mark.index :]}"
    if not sequence.value or isinstance(sequence, yaml.ScalarNode):
        head, tail = text[: sequence.start_mark.index].rstrip(" "), text[sequence.end_mark.index :]
        rest_of_line, _, later_lines = tail.partition("\n")
        return f"{head}{rest_of_line}\n{block(repo, 2)}{later_lines}"
    neighbour = sequence.value[max(index - 1, 0)]
    tokens = _tokens(text, neighbour)
    if sequence.flow_style:
        at = neighbour.end_mark.index if index else neighbour.start_mark.index
        return text[:at] + (f", {json.dumps(repo)}" if index else f"{json.dumps(repo)}, ") + text[at:]
    dash, column = tokens[0].start_mark.column, neighbour.start_mark.column
    hooks = value_of(neighbour, "hooks")
    nesting = dash
    if isinstance(hooks, yaml.SequenceNode) and hooks.value and not hooks.flow_style:
        nesting = _tokens(text, hooks.value[0])[0].start_mark.column - column
    added = block(repo, dash, column - dash, nesting)
    if not index:
        key = next(key for key, value in _compose(text).value if key.value == "repos")
        at = text.index("\n", key.end_mark.index) + 1
    else:
        at = text.index("\n", _end_of(text, tokens[-1])) + 1
    if text.startswith("\n", at):
        added = "\n" + added
    return text[:at] + added + text[at:]


def block(repo: Mapping[str, Any], indent: int = 0, dash_width: int = 2, nesting: int = 2) -> str:
    def item(lines: str) -> str:
        return "-" + textwrap.indent(lines, " " * dash_width)[1:]

    def pairs(values: Mapping[str, Any]) -> str:
        return "".join(f"{key}: {_scalar(value)}\n" for key, value in values.items() if key != "hooks")

    hooks = textwrap.indent("".join(item(pairs(hook)) for hook in repo["hooks"]), " " * nesting)
    return textwrap.indent(item(f"{pairs(repo)}hooks:\n{hooks}"), " " * indent)


def _scalar(value: object) -> str:
    is_plain = (
        isinstance(value, str) and re.fullmatch(r"[a-z][\w ./:%@~-]*\w", value) and load(value) == value
    )
    return str(value) if is_plain else json.dumps(value)


def _compose(text: str) -> Any:
    return yaml.compose(text, Loader=yaml.SafeLoader)


def value_of(mapping: Any, name: str) -> Any:
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else ()
    return next((value for key, value in pairs if key.value == name), None)


def _item(mapping: Any, name: str, index: int) -> Any:
    sequence = value_of(mapping, name)
    if sequence is None:
        raise Stays(f"`{name}` is merged in from an anchor")
    return sequence.value[index]


def _tokens(text: str, node: Any) -> list[Any]:
    """Those of an item in a list, with the dash before it or the comma after it."""
    tokens = [each for each in yaml.scan(text) if each.end_mark.index > each.start_mark.index]
    span = range(node.start_mark.index, node.end_mark.index)
    inside = [index for index, token in enumerate(tokens) if token.start_mark.index in span]
    first, end = inside[0], inside[-1] + 1
    if isinstance(tokens[first - 1], yaml.BlockEntryToken):
        first -= 1
    elif isinstance(tokens[end], yaml.FlowEntryToken):
        end += 1
    return tokens[first:end]


def _end_of(text: str, token: Any) -> int:
    """A block scalar's token takes in the blank lines after it."""
    return len(text[: token.end_mark.index].rstrip())


def _comments(text: str, tokens: list[Any]) -> list[str]:
    """One that has a line to itself comes with its indentation."""
    found = []
    for previous, token in pairwise(tokens):
        gap = text[_end_of(text, previous) : token.start_mark.index]
        found += re.findall(r"(?<=\n) *#.*|#.*", gap)
        if header := _BLOCK_HEADER_COMMENT.match(text, token.start_mark.index):
            found.append(header[1])
    return found
