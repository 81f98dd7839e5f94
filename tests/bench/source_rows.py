"""Reading skips and their history. Each row needs an outside repository."""

import shutil
import sys
from pathlib import Path

from bench import Bench, json_lines, remove_store
from figures import Figure, speedup
from timing import Command, RowFailed, Timing, Work, expect

DISABLED_TESTS = "test/unsupported_test_cases/.pytorch-disabled-tests.json"


def cold_and_cached(bench: Bench, arguments: Command, baseline: Command) -> list[Timing]:
    """Cold is with an empty cache. Cached is the run just after."""
    store = bench.scratch / "sources.db"

    def forget() -> None:
        shutil.rmtree(bench.cache, ignore_errors=True)
        remove_store(store)

    command = bench.crosshatch(store, *arguments, "--format", "jsonl")
    cold, cached, theirs = bench.race(Work(command, forget), Work(command), Work(baseline))
    expect(cached.output, cold.output, "the cached answer")
    return [cold, cached, theirs]


def ast_script(bench: Bench, folder: Path) -> Command:
    return [sys.executable, bench.outside("shared", "tools/list-skip-sites"), folder]


def skips(bench: Bench) -> list[Figure]:
    repository = bench.outside("xpu-ops")
    arguments: Command = ["skips", "--no-history", "--repo", repository]
    cold, cached, script = cold_and_cached(bench, arguments, ast_script(bench, repository))
    ours = {(site["file"], str(site["line"])) for site in json_lines(cold.output)}
    listed = {tuple(line.split("\t")[:2]) for line in script.output.splitlines()}
    if not listed:
        raise RowFailed(f"{repository} has no skip sites")
    expect(sorted(listed - ours), [], "sites that only the script found")
    return [
        speedup("skips --no-history, cold", cold, "list-skip-sites", script, 2),
        speedup("skips --no-history, cached", cached, "list-skip-sites", script, 10),
    ]


def origin(bench: Bench) -> list[Figure]:
    lines = bench.outside("ascend", DISABLED_TESTS).read_text(encoding="utf-8").splitlines()
    repository = bench.outside("ascend")
    line = next(n for n in range(len(lines) // 2, len(lines)) if "__main__" in lines[n - 1])
    test = lines[line - 1].split('"')[1]
    git: Command = ["git", "-C", repository]
    arguments: Command = ["skips", "--repo", repository, f"{DISABLED_TESTS}:{line}"]
    cold, cached, blame = cold_and_cached(bench, arguments, [*git, "blame", DISABLED_TESTS])

    sites = json_lines(cold.output)
    expect([site["line"] for site in sites], [line], "lines of the sites")
    if not sites[0]["commit"]:
        raise RowFailed(f"no commit was found for {test}; is the clone whole?")
    # Blame cannot be the judge: it names whoever last reformatted the line.
    change = bench.run([*git, "show", "--format=", "--first-parent", sites[0]["commit"]])
    is_added = any(text.startswith("+") and test in text for text in change.splitlines())
    expect(is_added, True, f"that commit adds {test}")
    return [
        speedup("origin of one site, cold", cold, "git blame", blame, 1),
        speedup("origin of one site, cached", cached, "git blame", blame, 10),
    ]
