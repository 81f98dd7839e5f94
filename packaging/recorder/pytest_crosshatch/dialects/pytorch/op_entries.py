"""The entries of operators, modules and optimizers, and the sets that `skipOps` is given."""

from __future__ import annotations

import functools
import itertools
import linecache
import re
import sys
from collections.abc import Mapping
from types import FrameType, ModuleType
from typing import Any

from ...patching import Patches
from ...source.syntax import qualified_name
from ...source.trails import (
    Cause,
    Origin,
    Place,
    Trail,
    acting_at,
    current_trail,
    entry_cause,
    frames_above,
    places_of,
)
from . import op_tables

_INFOS = {"OpInfo": "__post_init__", "ModuleInfo": "__init__", "OptimizerInfo": "__init__"}
_ENTRY_MAKERS = ("xfail", "skip", "decorate", "xfailIf", "skipIf")
_MODULES = (
    "common_utils",
    "common_device_type",
    "common_methods_invocations",
    "common_modules",
    "common_optimizers",
    "torch.testing._internal.opinfo.core",
)

# Suites copy operators, so these go by name.
_infos: dict[str, list[tuple[object, Trail]]] = {}
_entries: dict[int, tuple[object, Trail]] = {}


def watch(patches: Patches) -> None:
    def patch(module: ModuleType) -> None:
        own = {
            name: value
            for name in (*_INFOS, *_ENTRY_MAKERS, "skipOps")
            if getattr(value := vars(module).get(name), "__module__", None) == module.__name__
        }
        for name, value in own.items():
            if name in _INFOS and isinstance(value, type):
                patches.after_method(value, _INFOS[name], _note_info)
            elif name in _ENTRY_MAKERS and "skipOps" in own:
                patches.after(value, _note_entry)

    patches.on_import(_MODULES, patch)


def name_of(value: Any) -> str | None:
    if not any(base.__name__ in _INFOS for base in type(value).__mro__):
        return None
    variant = getattr(value, "variant_test_name", "")
    return f"{value.name}.{variant}" if variant else str(value.name)


def _note_info(_: None, args: tuple[Any, ...]) -> None:
    trail = [step for step in current_trail() if not step[0].co_name.startswith("__")]
    _infos.setdefault(name_of(args[0]) or "", []).append((args[0], trail))


def _note_entry(entry: object, _: tuple[Any, ...]) -> None:
    # Where one maker calls another, the outer one is noted last.
    if not callable(entry):
        _entries[id(entry)] = entry, current_trail()


def current_entry() -> Origin | None:
    """The entry that `skipOps` is turning into a `DecorateInfo`, if that is what runs."""
    frames = list(frames_above(sys._getframe()))
    if not frames or "skipOps" not in qualified_name(frames[0].f_code):
        return None
    applied = [(frame.f_code, frame.f_lasti) for frame in frames[-1:]]
    entry = _loop_variable(frames[0])
    if id(entry) not in _entries:
        return functools.partial(op_tables.cause_of, entry, applied, frames[-1].f_globals)
    made = _entries[id(entry)][1]
    return lambda: acting_at(entry_cause("op-entry", made), places_of(applied))


def _loop_variable(frame: FrameType) -> object:
    names = frame.f_locals
    held = (names[name] for name in frame.f_code.co_varnames if name in names)
    entries = (one for one in held if isinstance(one, tuple) or hasattr(one, "op_name"))
    is_named = (one for one in entries if isinstance(op_tables.operator_of(one), str))
    return next(is_named, None)


def cause_on_operator(decorator: object, case: Mapping[str, Any]) -> Cause | None:
    """For a decorator that an operator has for all its tests, as in `decorators=[onlyCUDA]`."""
    for info in case.values():
        if name_of(info) and any(one is decorator for one in info.decorators or ()):
            # A reference has the decorators of the operator that it copies.
            holders = filter(None, map(_trail_of, (info, getattr(info, "torch_opinfo", None))))
            entries = [places_of(trail) for trail in holders]
            for places in entries:
                for place in places:
                    line = _line_naming(decorator, place)
                    if line:
                        return Cause("op-decorator", [place._replace(line=line), *places[-1:]])
            return Cause("op-decorator", entries[0]) if entries else None
    return None


def _trail_of(info: object) -> Trail:
    namesakes = _infos.get(name_of(info) or "", [])
    same = [trail for one, trail in namesakes if one is info]
    return same[0] if same else namesakes[0][1] if namesakes else ()


def _line_naming(decorator: object, entry: Place) -> int | None:
    """Looks through the entry by its indentation: its file is too long to parse for this."""
    name = getattr(decorator, "__qualname__", type(decorator).__name__).partition(".")[0]
    first, *rest = linecache.getlines(entry.file)[entry.line - 1:entry.line + 400]
    indentation = " " * (len(first) - len(first.lstrip()) + 1)
    inside = itertools.takewhile(lambda line: line.startswith(indentation) or line.isspace(), rest)
    wanted = re.compile(rf"(?!.*DecorateInfo)[^#]*\b{re.escape(name)}\b")
    return next(
        (at for at, line in enumerate([first, *inside], entry.line) if wanted.match(line)), None
    )
