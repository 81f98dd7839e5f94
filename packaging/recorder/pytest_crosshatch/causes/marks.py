"""Where each of pytest's marks was made and applied, and which of them pytest acted on."""

from __future__ import annotations

import ast
import functools
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..patching import Patches
from ..source import syntax
from ..source.decorators import value_of
from ..source.trails import (
    Cause,
    Origin,
    Place,
    Trail,
    acting_at,
    applied_cause,
    current_application,
    current_trail,
    places_of,
)
from . import mark_readers

if TYPE_CHECKING:
    import pytest


@dataclass
class _History:
    mark: pytest.Mark
    made: Trail = ()
    on_objects: dict[int, tuple[object, Origin]] = field(default_factory=dict)
    on_cases: list[tuple[Sequence[object], Trail]] = field(default_factory=list)
    on_nodes: dict[str, tuple[Trail, mark_readers.Readings]] = field(default_factory=dict)


_histories: dict[int, _History] = {}


def _history_of(mark: Any) -> _History:
    mark = getattr(mark, "mark", mark)
    return _histories.setdefault(id(mark), _History(mark))


def watch(patches: Patches) -> None:
    from _pytest import mark, nodes

    patches.after_method(mark.MarkDecorator, "__init__", _note_making)
    patches.after(mark.structures.store_mark, _note_on_object)
    patches.after(mark.param, _note_on_case)
    patches.after_method(nodes.Node, "add_marker", _note_on_node)


def _note_making(_: None, args: tuple[Any, ...]) -> None:
    _history_of(args[0]).made = current_trail()


def _note_on_object(_: None, args: tuple[Any, ...]) -> None:
    target, mark = args[:2]
    origin = current_application("pytest-mark", sys._getframe())
    _history_of(mark).on_objects[id(target)] = target, origin


def _note_on_case(case: Any, _: tuple[Any, ...]) -> None:
    for mark in case.marks:
        _history_of(mark).on_cases.append((case.values, current_trail()))


def _note_on_node(_: None, args: tuple[Any, ...]) -> None:
    node = args[0]
    mark = getattr(args[1], "mark", None) if len(args) > 1 else None
    history = _history_of(mark or node.own_markers[-1])
    history.on_nodes[node.nodeid] = current_trail(), mark_readers.recent_readings()


def cause_of(mark: pytest.Mark, item: pytest.Item, layers: list[object]) -> Cause | None:
    history = _histories.get(id(mark))
    if not history:
        return None
    applied = next(_applications(history, item, layers), None)
    return acting_at(applied, places_of(history.made)[::-1])


def _applications(
    history: _History, item: pytest.Item, layers: list[object]
) -> Iterator[Cause | None]:
    """Those that concern the item. A mark with a name of its own is applied in many places."""
    for target in (*layers, *getattr(getattr(item, "cls", None), "__mro__", ())):
        if id(target) in history.on_objects:
            yield history.on_objects[id(target)][1]()
    callspec = getattr(item, "callspec", None)
    given = {id(value) for value in callspec.params.values()} if callspec else set()
    cases = [trail for values, trail in history.on_cases if given.issuperset(map(id, values))]
    if cases and any(mark is history.mark for mark in getattr(callspec, "marks", ())):
        places = [places_of(trail) for trail in cases if trail]
        # Cases of other tests may have the same values, and the same mark.
        own = [one for one in places if _is_above(layers[-1], one[-1])] or places
        yield Cause("pytest-param", own[0], len(own) == 1) if own else None
    for node in reversed(item.listchain()):
        if node.nodeid in history.on_nodes:
            yield _added_cause(*history.on_nodes[node.nodeid], history.mark, item, layers)
    yield _assigned_cause(history, item)


def _is_above(function: object, place: Place) -> bool:
    code = getattr(function, "__code__", None)
    if not code or code.co_filename != place.file:
        return False
    definition = syntax.definition_at(place.file, code.co_firstlineno)
    return definition is not None and code.co_firstlineno <= place.line < definition.lineno


def _added_cause(
    trail: Trail,
    readings: mark_readers.Readings,
    mark: pytest.Mark,
    item: pytest.Item,
    layers: list[object],
) -> Cause | None:
    reason = str(mark.kwargs.get("reason", ""))
    read = [one for one in mark_readers.marks_behind(trail, readings, item) if one is not mark]
    causes = causes_among(read, reason, readings, item, layers)
    if causes:
        return acting_at(causes[0], places_of(trail)[::-1])
    return applied_cause("call-in-helper", trail)


def causes_among(
    marks: list[pytest.Mark],
    reason: str,
    readings: mark_readers.Readings,
    item: pytest.Item,
    layers: list[object],
) -> list[Cause]:
    """Takes the marks that a hook or fixture read before it skipped the item for that reason."""
    chosen = mark_readers.narrowed(marks, reason, readings, item)
    is_sure = all(mark_readers.say_the_same(mark, chosen[0]) for mark in chosen)
    causes = filter(None, (cause_of(mark, item, layers) for mark in chosen))
    return [cause._replace(is_sure=cause.is_sure and is_sure) for cause in causes]


def _assigned_cause(history: _History, item: pytest.Item) -> Cause | None:
    """A mark in `pytestmark = ...`, which no function applies."""
    file, names = str(item.path), getattr(getattr(item, "module", None), "__dict__", {})
    for node in _names_given_to_pytestmark(file) if names else ():
        if getattr(value_of(node, names), "__dict__", {}).get("mark") is history.mark:
            return Cause("pytest-mark", [Place(file, node.lineno)])
    is_applied_elsewhere = history.on_objects or history.on_cases or history.on_nodes
    return None if is_applied_elsewhere else applied_cause("pytest-mark", history.made)


@functools.cache
def _names_given_to_pytestmark(file: str) -> list[ast.AST]:
    return [
        node
        for statement in ast.walk(syntax.tree_of(file))
        if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr))
        and "pytestmark" in syntax.names_in(statement)
        for node in ast.walk(statement)
        if isinstance(node, ast.Attribute) or isinstance(node, ast.Name) and node.id != "pytestmark"
    ]


def active_marks(item: pytest.Item, *names: str) -> list[pytest.Mark]:
    """The first that holds of each name, which is the one that pytest obeys."""
    from _pytest.skipping import evaluate_condition

    def holds(mark: pytest.Mark) -> bool:
        conditions = [mark.kwargs["condition"]] if "condition" in mark.kwargs else mark.args
        if mark.name == "skip" or not conditions:
            return True
        return any(evaluate_condition(item, mark, condition)[0] for condition in conditions)

    found = (next((one for one in item.iter_markers(name) if holds(one)), None) for name in names)
    return [_blamed(mark, item) for mark in found if mark]


def _blamed(mark: pytest.Mark, item: pytest.Item) -> pytest.Mark:
    """pytest makes a mark of its own for a test that is parametrized over nothing."""
    if "got empty parameter set" in str(mark.kwargs.get("reason")):
        for other in item.iter_markers("parametrize"):
            values = other.args[1] if len(other.args) > 1 else other.kwargs.get("argvalues")
            if isinstance(values, (list, tuple, set, dict, range)) and not values:
                return other
    return mark
