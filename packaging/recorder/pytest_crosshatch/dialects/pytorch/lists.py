"""Marker files and the lists of disabled and slow tests, which `TestCase` consults as it runs."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence

from ...causes.raised import Call
from ...source.syntax import line_holding
from ...source.trails import Cause, Place
from ..dialect import names_in_module


def _in_test_case(call: Call) -> bool:
    return call.frame.f_globals.get("__name__") == "torch.testing._internal.common_utils"


def causes_of_skip(calls: Sequence[Call], reason: str) -> list[Cause] | None:
    marker = marker_of(calls)
    if marker:
        return [marker]
    if not calls or not _in_test_case(calls[-1]):
        return None
    names, settings = calls[-1].frame.f_locals, calls[-1].frame.f_globals
    if "matches_test" not in names:
        return None
    if reason.startswith("test is slow"):
        key = next(one for one in settings["slow_tests_dict"] if names["matches_test"](one))
        kind, variable = "slow-json", "SLOW_TESTS_FILE"
    elif reason.startswith("Test is disabled"):
        key, kind, variable = names["disabled_test"], "disabled-json", "DISABLED_TESTS_FILE"
    else:
        return None
    file = os.environ.get(variable, "")
    line = line_holding(file, json.dumps(key))
    return [Cause(kind, [Place(file, line), calls[-1].place])] if line else []


def marker_of(calls: Sequence[Call]) -> Cause | None:
    """The wrapper that a marker asks for raises its own error, so it is the last frame."""
    if not calls or not _in_test_case(calls[-1]):
        return None
    name = calls[-1].frame.f_locals.get("file_name")
    lists = names_in_module("torch.testing._internal.dynamo_test_failures")
    if not isinstance(name, str) or not lists:
        return None
    folder, key = os.path.split(name)
    kind = "marker-skip" if folder.endswith("skips") else "marker-xfail"
    file = os.path.join(lists["test_dir"] or "", os.path.basename(folder), key)
    if os.path.exists(file):
        return Cause(kind, [Place(file, 1), calls[-1].place])
    # Names that differ only in case cannot all be files.
    line = line_holding(lists["__file__"], f'"{key}"')
    return Cause(kind, [Place(lists["__file__"], line), calls[-1].place]) if line else None
