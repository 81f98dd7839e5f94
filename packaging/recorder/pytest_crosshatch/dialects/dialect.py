"""What a dialect is asked. It overrides only what it has an answer to."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..causes.raised import Call
from ..patching import Patches
from ..source.trails import Cause, Generator


class Accelerator(NamedTuple):
    backend: str
    model: str | None = None


def names_in_module(name: str) -> Mapping[str, Any]:
    """Nothing if it is not loaded: the recorder imports none of a suite's libraries."""
    names: Mapping[str, Any] = getattr(sys.modules.get(name), "__dict__", {})
    return names


class Dialect:
    libraries: tuple[str, ...] = ()
    """The modules whose versions are recorded."""
    flags: tuple[str, ...] = ()
    """Environment variables that set the mode."""
    switches: tuple[str, ...] = ()
    """Prefixes of more, which are recorded only where they are on or off."""
    generators: Mapping[str, Generator] = {}
    """By name, the functions that apply decorators which were written elsewhere."""

    def watch(self, patches: Patches) -> None:
        """The patches last until the tests are collected."""

    def causes_of_skip(self, calls: Sequence[Call], reason: str) -> list[Cause] | None:
        """For a skip that shared code raises on behalf of a list; None for any other."""
        return None

    def unexpected_success(self, calls: Sequence[Call], message: str) -> Cause | None:
        return None

    def parameters_of(self, layers: Sequence[object]) -> Mapping[str, object]:
        return {}

    def describe(self, value: object) -> str | None:
        return None

    def device_of(self, owner: type | None, parameters: Mapping[str, str]) -> str | None:
        return None

    def versions(self) -> Mapping[str, str]:
        """Those of toolkits, which are no modules."""
        return {}

    def accelerator(self, may_probe: bool) -> Accelerator | None:
        """Starting a device could change an outcome, so it may probe only after the last test."""
        return None
