"""What else a reviewer would ask for, once the checks have moved."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

import yaml

from hygiene.core.encoding import decode
from hygiene.core.errors import HygieneError
from hygiene.files import git
from hygiene.files.paths import locate, relative_name
from hygiene.languages.detect import detect
from hygiene.settings.model import BASELINE_NAME
from hygiene.setup import toml_items
from hygiene.setup.document import Document, text_at
from hygiene.setup.hooks.yaml_text import value_of
from hygiene.setup.layout import HOOK_CONFIGS, is_prose, some_of
from hygiene.setup.origin import OLDEST_PYTHON
from hygiene.setup.project import Project

_LINTRUNNER = re.compile(
    r"""^ (?: [\s-]* run: )? \s* lintrunner \s* $
      | ^ (?! [\s-]* (?: name: | (?: run: \s* )? echo\b ) )
        (?: [^\#`]* (?: && | ; ) )?
        (?: (?! \b install \b ) [^\#`] )*?  # not as an argument of pip's
        (?<! [\w.-] ) lintrunner (?: @ [\d.]+ )? [ ]+ (?= - | init\b )
    """,
    re.VERBOSE,
)
_OTHER_RUNNERS = re.compile(
    r"""^ [^\#]*?
        (?: lintrunner\.sh
          | pre-commit (?: [ ]run | /action )
          | \b prek (?: [ ]run | [ ]+- | -action )
        )
    """,
    re.VERBOSE,
)
_PYTHON_PIN = re.compile(r"(?i)^[^#]*?(?:python[-_]versions?|versionSpec|\bpython)[\"']? *[:=]([^#]*)")
_LEGAL_LINE = r"\# .* (?: SPDX- | copyright | \b licen[cs]e | rights[ ]reserved ) .* \n"
_LICENCE_HEADER = re.compile(
    rf"""(?: --- \n )?
        (?P<lines> (?: \# [^\w\n]* \n )*  (?= \# [ ]* (?: SPDX- | copyright | licensed ) )
                   (?: \# .* \n )* {_LEGAL_LINE} )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def delete_unused_scripts(project: Project, locations: Collection[str]) -> None:
    """Only what git can bring back, and what no other file names, prose apart."""
    tracked = {target.location for target in project.tracked}
    for location in sorted(tracked.intersection(map(os.path.normpath, locations))):
        name = relative_name(location, project.root)
        stem = os.path.splitext(os.path.basename(location))[0]
        use = re.compile(rb"(?<!\w)%b(?!\w)" % re.escape(os.fsencode(stem)))
        texts = project.texts_on_linting()
        if users := [
            each for each, _, data in texts if each != name and not is_prose(each) and use.search(data)
        ]:
            project.notes.append(f"{name} stays: it is still named in {some_of(users)}.")
        elif not _is_committed(project.root, name):
            project.notes.append(
                f"{name} is no longer used. It stays, as it has changes that are not committed."
            )
        else:
            with suppress(HygieneError):  # a link, say
                project.open(location).is_deleted = True
                project.notes.append(f"{name} is deleted: nothing uses it any more.")


def _is_committed(root: str, name: str) -> bool:
    """By its bytes, as `git diff` believes a mark such as `assume-unchanged`."""
    if not git.can_ask(root):
        return False
    committed = git.run_git(root, "cat-file", "blob", f"HEAD:{name}", allowed=(0, 128))
    return bool(committed) and committed.splitlines() == text_at(locate(root, name)).splitlines()


def drop_requirement(project: Project, package: str) -> None:
    """With a comment that only names it, unless something else may still run it."""
    words = package.replace("-", "[-_]")
    use = re.compile(rf"(?m)^[^#\n]*{words}".encode())
    requirement = re.compile(rf"(?im)^(?:# *{words} *\n)?{words}(?: *[<>=~!;#].*)?(?<!\\)$\n?")
    users = [each for each in project.texts_on_linting() if use.search(each[2]) and not is_prose(each[0])]
    if any(detect(name, data).name != "requirements" or b"--hash" in data for name, _, data in users):
        project.notes.append(f"{package} is still named in {some_of([name for name, _, _ in users])}.")
        return
    for name, location, _ in users:
        with suppress(HygieneError):  # a link, say
            document = project.open(location)
            document.text, count = requirement.subn("", document.text)
            project.notes += [f"{name} loses {package}: nothing runs it any more."] if count else []


def name_old_pythons(project: Project) -> None:
    for job in _jobs_that_run_us(project):
        for place, line in job.items():
            pin = _PYTHON_PIN.search(line)
            minors = re.findall(r"(?<![\d.])3\.(\d+)", pin[1]) if pin else ()
            if old := next((minor for minor in minors if int(minor) < OLDEST_PYTHON), None):
                project.notes.append(
                    f"Change Python 3.{old} to 3.{OLDEST_PYTHON} or later in {place}: "
                    "that job installs hygiene, which needs it."
                )


def name_missing_installs(project: Project, codes: Collection[str], installer: str) -> None:
    """The old adapters needed no `lintrunner init`. `installer` is the one of our `codes` that installs."""
    for job in _jobs_that_run_us(project):
        calls = {
            place: line[call.end() :] for place, line in job.items() if (call := _LINTRUNNER.search(line))
        }
        installs = [place for place, words in calls.items() if "init" in words.split()]
        if not any(_takes(calls[place], [installer]) for place in installs):
            lints = (
                place for place, words in calls.items() if place not in installs and _takes(words, codes)
            )
            if place := next(lints, None):
                project.notes.append(
                    f"Run `lintrunner init --take {installer}` before {place}: that job needs hygiene."
                )


def _takes(words: str, codes: Collection[str]) -> bool:
    taken = re.search(r"--take\W+([\w,-]+)", words)
    return not taken or not set(codes).isdisjoint(taken[1].split(","))


def _jobs_that_run_us(project: Project) -> Iterator[dict[str, str]]:
    """The lines of each, by `file:line`."""
    for name, _, data in project.texts_on_linting():
        if name.endswith((".yml", ".yaml")) and not name.endswith(HOOK_CONFIGS):
            text = decode(data)
            lines = text.split("\n")
            for job in _jobs(text) if any(map(_runs_us, lines)) else ():
                if any(_runs_us(lines[index]) for index in job):
                    yield {f"{name}:{index + 1}": lines[index] for index in job}


def _runs_us(line: str) -> bool:
    return bool(_LINTRUNNER.search(line) or _OTHER_RUNNERS.search(line))


def _jobs(text: str) -> Iterator[range]:
    """The indexes of each one's lines. A file without a mapping of `jobs` counts as one."""
    try:
        jobs = value_of(yaml.compose(text, Loader=yaml.SafeLoader), "jobs")
    except (yaml.YAMLError, RecursionError):
        jobs = None
    starts = [key.start_mark.line for key, _ in jobs.value] if isinstance(jobs, yaml.MappingNode) else []
    end = text.count("\n") + 1
    return map(range, starts or [0], [*starts[1:], end])


def license_new_files(project: Project, runners: Sequence[Document]) -> None:
    """As the runners' files are, by `REUSE.toml` or by a header. A project's CI may insist on that."""
    new = [document for document in project.changed if document.old is None]
    if not new:
        return
    if os.path.isfile(path := locate(project.root, "REUSE.toml")):
        with suppress(HygieneError):
            reuse = project.open(path)
            parsed = toml_items.parse(reuse.text)
            for paths in (annotation.get("path") for annotation in parsed.get("annotations", ())):
                if isinstance(paths, list) and any(runner.name in paths for runner in runners):
                    paths.extend(document.name for document in new)
                    reuse.text = toml_items.rewritten(reuse.text, parsed)
                    return
    if header := next(filter(None, (_LICENCE_HEADER.match(runner.text) for runner in runners)), None):
        for document in new:
            if not document.name.endswith(BASELINE_NAME):  # its first line names its format
                document.text = f"{header['lines']}\n{document.text}"


def name_ignored_files(project: Project) -> None:
    names = [document.name for document in project.changed if document.old is None]
    if names and git.can_ask(project.root):
        asked = b"".join(os.fsencode(name) + b"\0" for name in names)
        command = ("--no-literal-pathspecs", "check-ignore", "-z", "--stdin")
        answer = git.run_git(project.root, *command, stdin=asked, allowed=(0, 1))
        for name in git.records(answer):
            project.notes.append(
                f"git ignores {name}, so a commit would lack it. Add it with `git add --force`."
            )
