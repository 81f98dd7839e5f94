"""Entries for `skipOps` that no watched function made, found by their names in the source."""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...source import syntax
from ...source.trails import Cause, Place, Trail, place_of


class _Entry(NamedTuple):
    operator: str
    variant: str
    device: str | None
    dtypes: Any
    is_xfail: bool

    def words(self) -> list[str]:
        return [self.operator, self.variant] if self.variant else [self.operator]


def operator_of(entry: Any) -> object:
    return entry[0] if isinstance(entry, tuple) and entry else getattr(entry, "op_name", None)


def cause_of(values: object, applied: Trail, names: Mapping[str, Any]) -> Cause | None:
    if not isinstance(values, tuple) or len(values) != len(_Entry._fields) or not applied:
        return None
    entry, use = _Entry(*values), place_of(applied[0])
    found = {"inductor-table": _keys(entry, use, names), "op-entry": _items(entry, use)}
    for kind, some in found.items():
        if lines := set(some):
            return Cause(kind, [use._replace(line=max(lines)), use], len(lines) == 1)
    return None


@functools.cache
def _code_behind(use: Place) -> list[ast.AST]:
    """The call of `skipOps`, and the statements that build what it is given."""
    nodes = list(ast.walk(syntax.tree_of(use.file)))
    calls = (node for node in nodes if isinstance(node, ast.Call) and node.lineno == use.line)
    reached: list[ast.AST] = list(itertools.islice(calls, 1))
    waiting = {node: names for node in nodes if (names := _changed_by(node))}
    for holder in reached:
        used = syntax.names_in(holder)
        for statement in [node for node, names in waiting.items() if names & used]:
            del waiting[statement]
            reached.append(statement)
    return reached


def _changed_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Assign):
        return syntax.names_in(node.targets[0])
    if isinstance(node, (ast.AugAssign, ast.AnnAssign)):
        return syntax.names_in(node.target)
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    method = getattr(getattr(node, "value"), "func") if is_call else None
    return syntax.names_in(method) if isinstance(method, ast.Attribute) else set()


def _words(node: ast.AST) -> list[object]:
    """The operator and the variant at the start of a key, a tuple or a call."""
    parts = node.args if isinstance(node, ast.Call) else getattr(node, "elts", [node])
    named = [one.value for one in getattr(node, "keywords", ()) if one.arg == "variant_name"]
    words = (part.value for part in [*parts[:2], *named] if isinstance(part, ast.Constant))
    return [word for word in words if isinstance(word, str) and word]


def _keys(entry: _Entry, use: Place, names: Mapping[str, Any]) -> Iterator[int]:
    """In tables such as `inductor_skips["cpu"] = {"sqrt": {f16}}`."""

    def holds_entry(name: str) -> bool:
        table = names.get(name)
        row = table.get(entry.device) if isinstance(table, dict) else None
        key = (entry.operator, entry.variant) if entry.variant else entry.operator
        is_listed = isinstance(row, dict) and key in row and tuple(row[key]) == entry.dtypes
        return is_listed and ("skip" in name) != entry.is_xfail

    for statement in _code_behind(use):
        strings = {string.value for string in syntax.strings_in(statement)}
        if entry.device in strings and any(map(holds_entry, _changed_by(statement))):
            for node in ast.walk(statement):
                keys = node.keys if isinstance(node, ast.Dict) else [getattr(node, "slice", None)]
                yield from (key.lineno for key in keys if key and _words(key) == entry.words())


def _items(entry: _Entry, use: Place) -> Iterator[int]:
    """In sets of `xfail("sqrt")`, or of the tuples that it stands for."""
    for node in (node for holder in _code_behind(use) for node in ast.walk(holder)):
        if isinstance(node, (ast.Call, ast.Tuple)) and _words(node) == entry.words():
            text = ast.unparse(node)
            says_xfail = "xfail" in text if isinstance(node, ast.Call) else text.endswith("True)")
            fits_device = entry.device in text if entry.device else "device_type" not in text
            if says_xfail == entry.is_xfail and fits_device:
                yield node.lineno
