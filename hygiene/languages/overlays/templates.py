"""Templates, which go by the extension of what they produce."""

import re

from hygiene.languages.regions import Kind, Regions

# With Jinja's `trim_blocks`, in ERB's trim modes, and always in PHP and T4, a tag swallows a newline that
# follows it at once. By its closer, what opens each.
_TAGS = {
    b"%}": rb"\{%",
    b"#}": rb"(?<!\$)\{\#",
    b"%>": rb"<%",
    b"%]": rb"\[%",
    b"?>": rb"<\?(?:php|=)",
    b"#>": rb"<\#[@=+\s]",
}
# Smarty's tags, which swallow it too, are bare braces. Only the end of a block tells them from code.
_SMARTY = re.compile(rb"\{/(?:if|for|foreach|section|while|block|capture|literal|function)\}")
# Ansible lets a template's first line choose other marks.
_OWN_CLOSER = re.compile(rb"""(?:block|comment)_end_string *+: *+["']([^"']++)""")
_AFTER_CLOSER = rb"""
    (?<! -%\} )  # this takes all blanks anyway
    (?: (?P<blanks> [ \t]++ ) (?= [\r\n] | \Z )
      | \r?\n [ \t]*+ (?P<last_newline> \r?\n ) (?= \s*+ \Z )
    )
"""
# The text between two of these is the key of its translations.
_TRANSLATION_TAG = re.compile(
    rb"""
    (?<!`) \{% [-+]? \s*+ (?P<end> end )? (?: block )? trans (?: late )? \b
    (?P<arguments> (?: [^%{]++ | %(?!\}) | \{(?!%) )*+ ) %\}
    """,
    re.VERBOSE,
)


def mark(text: bytes, regions: Regions) -> None:
    # The shell's `${a%%}` and `${#}` end like a tag, and nothing opens them.
    starts = {closer: tag.end() for closer, opener in _TAGS.items() if (tag := re.search(opener, text))}
    if _SMARTY.search(text):
        starts[b"}"] = 0
    if text.startswith(b"#jinja2:"):
        starts |= dict.fromkeys(_OWN_CLOSER.findall(text.partition(b"\n")[0]), 0)
    for closer, start in starts.items():
        for tag in re.compile(re.escape(closer) + _AFTER_CLOSER, re.VERBOSE).finditer(text, start):
            regions.raise_to(Kind.DATA, *tag.span("blanks" if tag["blanks"] else "last_newline"))
    opener = None
    for tag in _TRANSLATION_TAG.finditer(text):
        if opener and tag["end"] and b"trimmed" not in opener["arguments"].split():
            regions.raise_to(Kind.DATA, opener.end(), tag.start())
        opener = None if tag["end"] else tag
