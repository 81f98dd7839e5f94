"""A test's parameters and its device, as short text. None of the suite's `repr`s is called."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from types import BuiltinFunctionType, FunctionType, ModuleType

import pytest

from .dialects import DIALECTS

_LONGEST = 80


def parameters_of(item: pytest.Item, layers: list[object]) -> Mapping[str, object]:
    parameters = dict(getattr(getattr(item, "callspec", None), "params", {}))
    for dialect in DIALECTS:
        parameters.update(dialect.parameters_of(layers))
    return parameters


def describe(value: object, test_name: str) -> str:
    kind = type(value)
    if value is None or kind in (bool, float) or type(value) is int and value.bit_length() < 65:
        return str(value)
    if type(value) is str:
        # A value that the suite keeps out of the name may be a secret.
        is_public = value.replace(".", "_").partition(":")[0] in test_name.replace(".", "_")
        return value if is_public and len(value) <= _LONGEST and _is_plain(value) else "<str>"
    if issubclass(kind, (type, ModuleType, FunctionType, BuiltinFunctionType)):
        return str(getattr(value, "__name__"))[:_LONGEST]
    if issubclass(kind, enum.Enum):
        return str(getattr(value, "name"))
    words = (dialect.describe(value) for dialect in DIALECTS)
    return next(filter(None, words), f"<{kind.__name__}>")


def _is_plain(text: str) -> bool:
    """What follows a colon may only number a device, as in `cuda:1`."""
    _, colon, rest = text.partition(":")
    return not colon or rest.isdigit() and len(rest) < 3


def device_of(item: pytest.Item, described: Mapping[str, str]) -> str | None:
    own = (dialect.device_of(getattr(item, "cls", None), described) for dialect in DIALECTS)
    device = next((one for one in own if one), described.get("device", "None"))
    return None if device.startswith("<") or device == "None" else device.partition(":")[0]
