"""Entries for `skipOps` that no watched function made, found by their names in the source."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from ...source import syntax
from ...source.trails import Cause, Place, Trail, place_of


def operator_of(entry: Any) -> object:
    return entry[0] if isinstance(entry, tuple) and entry else getattr(entry, "op_name", None)


def cause_of(entry: Any, applied: Trail, names: Mapping[str, Any]) -> Cause | None:
    if not isinstance(entry, tuple) or len(entry) != 5 or not applied:
        return None
    use = place_of(applied[0])
    for kind, lines in (("inductor-table", _keys), ("op-entry", _items)):
        found = sorted(set(lines(entry, use, names)))
        if found:
            return Cause(kind, [use._replace(line=found[-1]), use], len(found) == 1)
    return None


def _words(node: ast.AST) -> list[object]:
    """The operator and the variant at the start of a key, a tuple or a call."""
    parts = node.args if isinstance(node, ast.Call) else getattr(node, "elts", [node])
    words = [part.value for part in parts[:2] if isinstance(part, ast.Constant)]
    words += [
        getattr(keyword.value, "value", None)
        for keyword in getattr(node, "keywords", ())
        if keyword.arg == "variant_name"
    ]
    return [word for word in words if isinstance(word, str) and word]


def _keys(entry: tuple[Any, ...], use: Place, names: Mapping[str, Any]) -> Iterator[int]:
    """In tables such as `inductor_skips["cpu"] = {"sqrt": {f16}}`."""
    operator, variant, device, dtypes, is_xfail = entry
    key = (operator, variant) if variant else operator
    tables = {
        name
        for name, table in names.items()
        if isinstance(table, dict) and isinstance(table.get(device), dict)
        and ("skip" in name) != bool(is_xfail)
        and isinstance(held := table[device].get(key), (set, tuple, list))
        and set(held) == set(dtypes or ())
    }
    for statement in ast.walk(syntax.tree_of(use.file)) if tables else ():
        if isinstance(statement, (ast.Assign, ast.AugAssign, ast.Expr)):
            strings = {string.value for string in syntax.strings_in(statement)}
            if tables & syntax.names_in(statement) and device in strings:
                for node in ast.walk(statement):
                    keys = node.keys if isinstance(node, ast.Dict) else [getattr(node, "slice", None)]
                    wanted = [operator, variant] if variant else [operator]
                    yield from (one.lineno for one in keys if one and _words(one) == wanted)


def _items(entry: tuple[Any, ...], use: Place, _: Mapping[str, Any]) -> Iterator[int]:
    """In the sets that the `skipOps` line holds, or names."""
    device, is_xfail = entry[2], entry[4]
    tree = syntax.tree_of(use.file)
    reached: list[ast.AST] = [
        node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.lineno == use.line
    ][:1]
    statements = [node for node in ast.walk(tree) if isinstance(node, (ast.Assign, ast.AugAssign))]
    for holder in reached:
        used = syntax.names_in(getattr(holder, "value", holder))
        reached += [one for one in statements if one not in reached and _target_names(one) & used]
    for node in (node for holder in reached for node in ast.walk(holder)):
        if isinstance(node, (ast.Call, ast.Tuple)) and _words(node)[:2] == [*filter(None, entry[:2])]:
            text = ast.unparse(node)
            says_xfail = "xfail" in text or text.endswith("True)")
            if says_xfail == bool(is_xfail) and (device in text if device else "device_type" not in text):
                yield node.lineno


def _target_names(statement: ast.Assign | ast.AugAssign) -> set[str]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return set().union(*map(syntax.names_in, targets))
