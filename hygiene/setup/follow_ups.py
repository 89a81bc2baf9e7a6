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
from hygiene.settings.model import BASELINE_NAME
from hygiene.setup import toml_items
from hygiene.setup.document import Document, text_at
from hygiene.setup.hooks.yaml_text import value_of
from hygiene.setup.layout import is_prose, some_of
from hygiene.setup.origin import OLDEST_PYTHON
from hygiene.setup.project import Project

_RUNS_US = re.compile(
    r"""^ [^\#\n]*?
        (?: lintrunner (?: [ ]init | \.sh | [ ]+ (?! -[rU] | --upgrade ) - )  # not pip's flags
          | pre-commit (?: [ ]run | /action )
          | \b prek (?: [ ]run | [ ]+- | -action )
        )
    """,
    re.VERBOSE | re.MULTILINE,
)
_PYTHON_PIN = re.compile(r"(?i)^[^#]*?(?:python[-_]versions?|versionSpec|\bpython)[\"']? *[:=]([^#]*)")
_LICENCE_HEADER = re.compile(r"(?:#(?: *| .*(?:SPDX-|Copyright).*)\n)*#.*SPDX-.*\n")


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


def name_old_pythons(project: Project) -> None:
    for name, _, data in project.texts_on_linting():
        if not name.endswith((".yml", ".yaml")):
            continue
        text = decode(data)
        lines = text.split("\n")
        for job in _jobs(text) if _RUNS_US.search(text) else ():
            if not _RUNS_US.search("\n".join(lines[job.start : job.stop])):
                continue
            for index in job:
                pin = _PYTHON_PIN.search(lines[index])
                minors = re.findall(r"(?<![\d.])3\.(\d+)", pin[1]) if pin else ()
                if old := next((minor for minor in minors if int(minor) < OLDEST_PYTHON), None):
                    project.notes.append(
                        f"Change Python 3.{old} to 3.{OLDEST_PYTHON} or later in {name}:{index + 1}: "
                        "that job installs hygiene, which needs it."
                    )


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
    """As the runners' files are, where the project follows the REUSE specification."""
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
                document.text = f"{header[0]}\n{document.text}"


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
