"""Runs small suites under real pytest, with the recorder, and reads what it wrote."""

import json
import os
import re
import subprocess
import sys
import textwrap
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

RECORDER = Path(__file__).parents[2] / "packaging" / "recorder"


class Report:
    def __init__(self, path, output):
        self.text, self.output = path.read_text(), output
        self.root = ET.fromstring(self.text)
        self.run, self.lists = {}, {}
        for element in self.root.iterfind("testsuite/properties/property"):
            name, value = element.get("name").removeprefix("crosshatch."), element.get("value")
            if name == "run":
                self.run = json.loads(value)
            else:
                self.lists.setdefault(name, []).extend(json.loads(value))
        self.cases = {case["name"]: case for case in self.lists.get("cases", [])}

    def names(self, kind):
        return [name for group in self.lists.get(kind, []) for name in group["names"]]

    def first_causes(self):
        return {name: case["causes"][0]["at"][0] for name, case in self.cases.items()
                if "causes" in case}

    def outcomes(self):
        return {name: case.get("outcome") for name, case in self.cases.items()}

    def testcases(self):
        """As other readers see them."""
        return [
            (case.get("classname"), case.get("name"),
             [(child.tag, child.get("type"), child.get("message")) for child in case])
            for case in self.root.iter("testcase")
        ]


class Suite:
    """A line that ends in `# skips NAME...` is the first cause of those tests."""

    def __init__(self, folder):
        self.folder, self.python, self.start = folder, sys.executable, ["-m", "pytest"]
        self.expected = {}

    def write(self, name, text):
        text = textwrap.dedent(text).lstrip("\n")
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        for number, line in enumerate(text.splitlines(), 1):
            for names in re.findall(r"# skips (.*)", line):
                self.expected.update(dict.fromkeys(names.split(), f"{name}:{number}"))

    def execute(self, *arguments, **environment):
        inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        settings = {"PYTHONPATH": str(RECORDER), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [self.python, *arguments], cwd=self.folder, env=inherited | settings | environment,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=240)
        return done.stdout

    def run(self, *arguments, recorded=True, **environment):
        report = self.folder / "reports" / "junit.xml"
        plugin = ["-p", "pytest_crosshatch"] if recorded else []
        output = self.execute(
            *self.start, *plugin, "-p", "no:cacheprovider", f"--junitxml={report}", *arguments,
            **environment)
        assert report.exists(), output
        return Report(report, output)

    def check(self, *arguments, **environment):
        """Each marked line is named, nothing else is, and the testcases are as without it."""
        plain = self.run(*arguments, recorded=False, **environment)
        report = self.run(*arguments, **environment)
        assert report.run["faults"] == []
        assert report.first_causes() == self.expected, report.output
        assert report.testcases() == plain.testcases()
        return report

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=self.folder, text=True).strip()


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path)
