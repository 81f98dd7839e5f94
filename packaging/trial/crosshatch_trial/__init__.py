"""Runs a trial of Crosshatch on a scratch copy of a checkout. docs/trials.md has the formats.

PYTEST_DONT_REWRITE, since sitecustomize imports this before pytest could rewrite it.
"""
