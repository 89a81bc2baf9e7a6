"""Whitespace and regex lint. The command line is the interface; these modules are private."""

__version__ = "0.3.0"
