"""The lines of the suite that are running when something is made or applied."""

from __future__ import annotations

import dis
import functools
import inspect
import linecache
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType
from typing import NamedTuple

from . import syntax


class Place(NamedTuple):
    file: str
    line: int


class Cause(NamedTuple):
    kind: str
    places: Sequence[Place]
    """Where it was applied, then the lines between, and last the line that acted."""
    is_sure: bool = True


Step = tuple[CodeType, int]
"""A frame's code and instruction. Its line is worked out later: that is slow in a long module."""

Trail = Sequence[Step]
"""From the innermost frame outwards."""

Origin = Callable[[], "Cause | None"]
"""Says where something came from. Few are ever asked."""

Generator = Callable[[FrameType, Trail], "Origin | None"]
"""Tells what a function that generates tests is applying, or None if it is another of its name."""

GENERATORS: dict[str, Generator] = {}

_shared_origins: dict[object, Origin] = {}

_PLUMBING = {"_pytest", "pluggy", "unittest", "functools", "contextlib", "importlib", "asyncio"}
_OWN_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


@functools.cache
def is_suite_file(file: str) -> bool:
    if file.startswith(("<", _OWN_FOLDER)):
        return False
    homes = (getattr(sys.modules.get(name), "__file__", None) or "<" for name in _PLUMBING)
    return not file.startswith(tuple(home.removesuffix("__init__.py") for home in homes))


def frames_above(frame: FrameType | None) -> Iterator[FrameType]:
    """The suite's frames, as far as the body of a module or class, or the start of a hook."""
    while frame:
        code = frame.f_code
        if is_suite_file(code.co_filename):
            yield frame
            if not code.co_flags & inspect.CO_OPTIMIZED:
                return
        elif frame.f_globals.get("__package__") == "pluggy":
            return
        frame = frame.f_back


def current_trail() -> Trail:
    return [(frame.f_code, frame.f_lasti) for frame in frames_above(sys._getframe())]


def current_application(kind: str, frame: FrameType | None) -> Origin:
    """Where the decorator that is running in `frame` is applied."""
    trail: list[Step] = []
    for above in frames_above(frame):
        code = above.f_code
        trail.append((code, above.f_lasti))
        if code.co_name in GENERATORS and (origin := GENERATORS[code.co_name](above, trail)):
            return origin
    return shared_origin(applied_cause, kind, trail)


def shared_origin(find: Callable[[str, Trail], Cause | None], kind: str, trail: Trail) -> Origin:
    """One object for all that come the same way, which may be a hundred thousand tests."""
    # Hashing code itself would go through all of its constants.
    key = find, kind, *[(id(code), offset) for code, offset in trail]
    if key not in _shared_origins:
        _shared_origins[key] = functools.partial(find, kind, trail)
    return _shared_origins[key]


def unknown() -> None:
    """The origin of what came from nowhere that the recorder saw."""


def place_of(step: Step) -> Place:
    code, offset = step
    line = next((at for start, end, at in code.co_lines() if start <= offset < end), None)
    place = Place(code.co_filename, line or code.co_firstlineno)
    return _decorator_above(place, step) if sys.version_info < (3, 11) else place


def _decorator_above(place: Place, step: Step) -> Place:
    """Python 3.10 applies decorators at the `def`, with a run of calls, the outermost last."""
    definition = syntax.definition_at(place.file, place.line)
    if not definition or definition.lineno != place.line:
        return place
    code, offset = step
    call = bytes([dis.opmap["CALL_FUNCTION"], 1])
    calls = 0
    while code.co_code.startswith(call, offset + len(call) * calls):
        calls += 1
    decorators = definition.decorator_list
    return (
        place._replace(line=decorators[calls - 1].lineno) if 0 < calls <= len(decorators) else place
    )


def places_of(trail: Trail) -> list[Place]:
    return [place_of(step) for step in trail]


def is_decorator(place: Place) -> bool:
    return linecache.getline(place.file, place.line).lstrip().startswith("@")


def nearest_first(places: Sequence[Place]) -> list[Place]:
    """Orders calls, innermost first, as a cause. The last one in the caller's own file leads."""
    first = next(place for place in places if place.file == places[-1].file)
    return list(dict.fromkeys([first, *reversed(places)]))


def applied_cause(kind: str, trail: Trail) -> Cause | None:
    places = places_of(trail)
    if not places:
        return None
    for index in reversed(range(len(places))):
        if is_decorator(places[index]):
            return Cause(kind, places[index::-1])
    if kind in ("decorator", "class-decorator"):
        kind = "applied-decorator"
    return Cause(kind, nearest_first(places))


def entry_cause(kind: str, trail: Trail) -> Cause | None:
    """For an entry of a list, which stands where it is made, whatever function makes the list."""
    return Cause(kind, places_of(trail)) if trail else None


def acting_at(cause: Cause | None, places: Sequence[Place]) -> Cause | None:
    return cause and cause._replace(places=list(dict.fromkeys([*cause.places, *places])))
