"""Reads the suite's files, for the few lines that no running frame shows."""

from __future__ import annotations

import ast
import functools
import linecache
import warnings
from types import CodeType
from typing import Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]


@functools.lru_cache(maxsize=8)
def tree_of(file: str) -> ast.Module:
    # The suite may turn warnings into errors, and Python has given these already.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=8)
def _definitions(file: str) -> dict[int, Definition]:
    found: dict[int, Definition] = {}
    for node in ast.walk(tree_of(file)):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            for start in (node, *node.decorator_list[:1]):
                found[start.lineno] = node
    return found


def definition_at(file: str, line: int) -> Definition | None:
    """The one whose keyword or first decorator is on that line."""
    return _definitions(file).get(line)


def classes_named(file: str, name: str) -> list[ast.ClassDef]:
    found = dict.fromkeys(_definitions(file).values())
    return [node for node in found if isinstance(node, ast.ClassDef) and node.name == name]


def qualified_name(code: CodeType) -> str:
    """Python 3.10 has no `co_qualname`."""
    return getattr(code, "co_qualname", None) or _names_around(
        code.co_filename, code.co_firstlineno
    )


@functools.cache
def _names_around(file: str, line: int) -> str:
    return ".".join(node.name for node in _definitions(file).values() if covers(node, line))


def covers(node: ast.AST, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def strings_in(node: ast.AST) -> list[ast.Constant]:
    constants = (part for part in ast.walk(node) if isinstance(part, ast.Constant))
    return [part for part in constants if isinstance(part.value, str)]


def line_holding(file: str, text: str) -> int | None:
    lines = enumerate(linecache.getlines(file), 1)
    return next((number for number, line in lines if text in line), None)
