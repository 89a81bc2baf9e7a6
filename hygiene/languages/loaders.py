"""Imports each scanner on first need: compiling all their patterns takes longer than checking a commit."""

from functools import cache

from hygiene.languages.language import Scanner


@cache
def python() -> Scanner:
    from hygiene.languages.scanners.python import scan, scan_line_ends

    return Scanner(scan, scan_line_ends)


@cache
def cpp() -> Scanner:
    from hygiene.languages.scanners.cpp import scan, scan_line_ends

    return Scanner(scan, scan_line_ends)


@cache
def cmake() -> Scanner:
    from hygiene.languages.scanners.cmake import scan

    return Scanner(scan)


@cache
def shell() -> Scanner:
    from hygiene.languages.scanners.shell import scan

    return Scanner(scan)


@cache
def make() -> Scanner:
    from hygiene.languages.scanners.make import scan

    return Scanner(scan)


@cache
def yaml() -> Scanner:
    from hygiene.languages.scanners.yaml import scan

    return Scanner(scan)


@cache
def toml() -> Scanner:
    from hygiene.languages.scanners.toml import scan

    return Scanner(scan)


@cache
def markdown() -> Scanner:
    from hygiene.languages.scanners.markdown import scan, scan_line_ends

    return Scanner(scan, scan_line_ends)


@cache
def dockerfile() -> Scanner:
    from hygiene.languages.scanners.dockerfile import scan

    return Scanner(scan)


@cache
def gitignore() -> Scanner:
    from hygiene.languages.scanners.gitignore import scan

    return Scanner(scan)


@cache
def fortran() -> Scanner:
    from hygiene.languages.scanners.fortran import scan_free

    return Scanner(scan_free)


@cache
def fortran_fixed() -> Scanner:
    from hygiene.languages.scanners.fortran import scan_fixed

    return Scanner(scan_fixed)


@cache
def xml() -> Scanner:
    from hygiene.languages.scanners.xml import scan

    return Scanner(scan)


@cache
def html() -> Scanner:
    from hygiene.languages.scanners.html import scan

    return Scanner(scan)


@cache
def javascript() -> Scanner:
    from hygiene.languages.scanners.javascript import scan

    return Scanner(scan)


def perl() -> Scanner:
    from hygiene.languages.scanners.perl import SYNTAX

    return SYNTAX()


def ruby() -> Scanner:
    from hygiene.languages.scanners.ruby import SYNTAX

    return SYNTAX()
