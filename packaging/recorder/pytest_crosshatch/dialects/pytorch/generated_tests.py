"""Decorators that are written in one place, and applied as tests are generated.

They are shared objects such as `unittest.expectedFailure`, so their holder is known only by its
having offered them for the test at hand.
"""

from __future__ import annotations

import copy
import functools
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from types import FrameType, ModuleType
from typing import Any

from ...faults import contained
from ...patching import Patches
from ...source.trails import (
    Generator,
    Origin,
    Trail,
    applied_cause,
    current_trail,
    entry_cause,
    shared_origin,
)
from . import op_entries

_APPLYING = ("instantiate_test_helper", "instantiate_parametrized_tests")
# Each parametrizer of a test adds a frame between the generator and the holder.
_FARTHEST_HOLDER = 24


class _Offers:
    def __init__(self) -> None:
        self._case: object = None
        self._origins: dict[int, deque[Origin]] = {}

    def add(self, decorators: Iterable[object], origin: Origin, leads: bool = False) -> None:
        frame: FrameType | None = sys._getframe()
        for _ in range(_FARTHEST_HOLDER):
            frame = frame and frame.f_back
            if frame and frame.f_code.co_name in _APPLYING:
                case = frame.f_locals.get("param_kwargs")
                if case is not self._case:
                    self._case, self._origins = case, {}
                for decorator in decorators:
                    holders = self._origins.setdefault(id(decorator), deque())
                    holders.insert(0 if leads else len(holders), origin)
                return

    def take(self, decorator: object, case: object) -> Origin | None:
        """A decorator that several offered is applied once for each, so they take turns."""
        holders = self._origins.get(id(decorator)) if case is self._case else None
        if not holders:
            return None
        holders.rotate(-1)
        return holders[-1]


_offers = _Offers()


class Offered(list[Any]):
    """A holder's decorators. It goes through them only for a test that they apply to."""

    def __init__(self, decorators: Iterable[Any], origin: Origin, leads: bool = False) -> None:
        super().__init__(decorators)
        self._origin, self._leads = origin, leads

    def __iter__(self) -> Iterator[Any]:
        with contained:
            _offers.add(super().__iter__(), self._origin, self._leads)
        return super().__iter__()

    def __deepcopy__(self, memo: dict[int, Any]) -> Offered:
        return Offered(copy.deepcopy(self[:], memo), self._origin, self._leads)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return list, (self[:],)


def watch(patches: Patches) -> None:
    def patch(module: ModuleType) -> None:
        for name, note in _NOTES.items():
            holder = vars(module).get(name)
            if isinstance(holder, type) and holder.__module__ == module.__name__:
                patches.after_method(holder, "__init__", note)

    internal = "torch.testing._internal"
    patches.on_import([f"{internal}.common_utils", f"{internal}.opinfo.core"], patch)


def _note_decorate_info(_: None, args: tuple[Any, ...]) -> None:
    entry = op_entries.current_entry()
    origin = entry or functools.partial(entry_cause, "DecorateInfo", current_trail())
    # Of two expected failures, the test's own entry is named before its operator's.
    args[0].decorators = Offered(args[0].decorators, origin, leads=bool(entry))


def _note_subtest(_: None, args: tuple[Any, ...]) -> None:
    if args[0].decorators and type(args[0].decorators) in (list, tuple):
        origin = functools.partial(entry_cause, "subtest", current_trail())
        args[0].decorators = Offered(args[0].decorators, origin)


def _note_decorate_if(_: None, args: tuple[Any, ...]) -> None:
    decorator, predicate = args[0].decorator, args[0].predicate_fn
    origin = functools.partial(applied_cause, "decorator", current_trail())

    def offering_predicate(parameters: object) -> object:
        holds = bool(predicate(parameters))
        if holds:
            with contained:
                _offers.add([decorator], origin)
        return holds

    args[0].predicate_fn = offering_predicate


_NOTES = {
    "DecorateInfo": _note_decorate_info,
    "subtest": _note_subtest,
    "decorateIf": _note_decorate_if,
}


def _origin_of_decorator(frame: FrameType, _: Trail) -> Origin | None:
    names = frame.f_locals
    if "decorator" not in names or "param_kwargs" not in names:
        return None
    decorator, case = names["decorator"], names["param_kwargs"]
    on_operator = functools.partial(op_entries.cause_on_operator, decorator, case)
    return _offers.take(decorator, case) or on_operator


def _origin_in_parametrizer(_: FrameType, trail: Trail) -> Origin:
    """The parametrizer's own line, as where `@ops` skips all its tests under dynamo."""
    return shared_origin(entry_cause, "applied-decorator", trail[::-1])


GENERATORS: dict[str, Generator] = {
    **dict.fromkeys(_APPLYING, _origin_of_decorator),
    "_parametrize_test": _origin_in_parametrizer,
}
