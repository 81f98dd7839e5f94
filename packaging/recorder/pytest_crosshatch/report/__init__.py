"""Puts the facts into the JUnit report. docs/recorder.md has the format."""
