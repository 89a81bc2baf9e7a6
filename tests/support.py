"""Helpers that the tests share."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from hygiene.core.report import Report
from hygiene.files.target import Folder, Target
from hygiene.languages.detect import detect
from hygiene.languages.source import Source, Style
from hygiene.lint.job import Job
from hygiene.lint.mode import Mode
from hygiene.lint.pipeline import Linter
from hygiene.rules.selection import Selection, select_rules
from hygiene.settings.model import Settings

ROOT = Path(__file__).parent.parent
UNMEASURED = dict.fromkeys(("COVERAGE_PROCESS_CONFIG", "COVERAGE_PROCESS_START", "COVERAGE_RCFILE"), "")
"""For a process that must not report its coverage to ours."""
NOWHERE = os.path.abspath("/no-such-folder")


def lacking(what):
    """Skips the test, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            lacking(program)


def cases(name):
    """In the case files a character stands for one byte."""
    loaded = [json.loads(line) for line in (ROOT / "tests/cases" / f"{name}.jsonl").read_text().splitlines()]
    for case in loaded:
        case.update(
            {
                key: case[key].encode("latin-1")
                for key in ("before", "after", "source", "fixed")
                if case.get(key) is not None
            }
        )
    return [pytest.param(case, id=case["id"]) for case in loaded]


def source_of(name, data, **style):
    return Source(data, name, detect(name, data), Style(**style))


def report_on(name, data, select=None, mode=Mode.CHECK, unsafe=False, **settings):
    """What the pipeline makes of a file with no neighbours. `settings` are fields of `Settings`."""
    rules = select_rules((), Selection(tuple(select.split(",")) if select else None))
    linter = Linter(Settings(NOWHERE, **settings), rules, Job(mode, unsafe=unsafe))
    folder, slash, base = name.rpartition("/")
    place = Folder(
        os.path.join(NOWHERE, folder).rstrip("/"), NOWHERE, NOWHERE, name=folder + slash, path=folder + slash
    )
    return linter.lint_data(Target(place, base, os.path.join(NOWHERE, name)), data) or Report(name)


def found(name, data, select=None, **settings):
    return list(report_on(name, data, select, **settings).findings)


def fixed(name, data, select=None, unsafe=False, **settings):
    report = report_on(name, data, select, Mode.FIX, unsafe, **settings)
    assert not any("matches again" in finding.message for finding in report.findings)
    return report.change[1] if report.change else data


class Repository:
    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path):
        path.mkdir()
        repository = cls(path)
        repository.git("init", "-q", "-b", "main")
        return repository

    def write(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.path / name).read_bytes()

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "-Af")
        self.git("commit", "-qm", "change", "--allow-empty", "--no-verify")

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def run(self, *command, cwd=".", env=None, input=b"", **options):
        environment = {**os.environ, **(env or {})}
        done = subprocess.run(
            command,
            cwd=self.path / cwd,
            env=environment,
            input=input,
            capture_output=True,
            timeout=600,
            **options,
        )
        done.out, done.err = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
        return done

    def hygiene(self, *arguments, status=None, **options):
        done = self.run(shutil.which("hygiene"), *arguments, **options)
        assert "Traceback" not in done.err and "internal error" not in done.err, done.err
        assert done.returncode in ((0, 1) if status is None else (status,)), done.out + done.err
        return done

    def findings(self, *arguments, fields=("path", "line", "rule"), **options):
        done = self.hygiene("check", "--output-format", "json", *arguments, **options)
        return [tuple(each[field] for field in fields) for each in json.loads(done.stdout)]

    def paths(self, *arguments, **options):
        return [path for (path,) in self.findings(*arguments, fields=("path",), **options)]

    def messages(self, *arguments, **options):
        """The output of an adapter."""
        return [
            json.loads(line) for line in self.hygiene(*arguments, status=0, **options).stdout.splitlines()
        ]
