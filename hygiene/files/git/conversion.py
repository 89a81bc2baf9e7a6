"""The line endings that git converts, between a working file and what it stores."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hygiene.files import git
from hygiene.files.git.attributes import attributes_for
from hygiene.files.memos import repository_memo
from hygiene.files.target import Target

if TYPE_CHECKING:
    from hygiene.files.git.blobs import Objects

_ENDINGS = {"lf": b"\n", "crlf": b"\r\n"}


def checkout_ending(target: Target) -> bytes | None:
    """What git writes for each LF that it stores. None if it converts nothing in this file."""
    attributes = attributes_for(target.location, target.root)
    text = _text_attribute(attributes)
    if text == "unset":
        return None
    if attributes.get("eol") in _ENDINGS:
        return _ENDINGS[attributes["eol"]]
    if text != "input" and git.checks_out_crlf(target.root, bool(text)):
        return b"\r\n"
    settings = git.configuration(target.root) if git.can_ask(target.root) else {}
    return b"\n" if text or settings.get("core.autocrlf", "").lower() == "input" else None


def git_writes(ending: bytes, target: Target) -> bool:
    """Whether a checkout gives the working file this ending, from a blob that has or will have only LF."""
    if checkout_ending(target) != ending:
        return False
    if ending == b"\n" and _text_attribute(attributes_for(target.location, target.root)) in ("set", "input"):
        return True  # git takes the CRs out, whatever it has stored before
    can_ask = git.can_ask(target.root) and "\n" not in target.name
    return not can_ask or b"\r\n" not in (_objects(target.root).read(f":0:{target.name}") or b"")


def _text_attribute(attributes: Mapping[str, str]) -> str | None:
    """`crlf` is its older name."""
    values = (attributes.get("text"), attributes.get("crlf"))
    return next((value for value in values if value in ("set", "unset", "auto", "input")), None)


@repository_memo
def _objects(root: str) -> "Objects":
    from hygiene.files.git.blobs import Objects

    return Objects(root)
