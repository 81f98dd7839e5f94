"""Finds a decorator above a definition by what its code holds, where no watcher saw it applied."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, FunctionType

from . import syntax
from .trails import Place, is_suite_file

# A decorator often only calls another, as `skipIfNoLapack` calls `skipIf`.
_DEEPEST_ALIAS = 2


def decorators_holding(target: object, is_wanted: Callable[[CodeType], bool]) -> list[Place]:
    """The decorators of a function or class that reach such code, the outermost first."""
    definition: syntax.Definition | None
    if isinstance(target, FunctionType):
        file, names = target.__code__.co_filename, target.__globals__
        definition = syntax.definition_at(file, target.__code__.co_firstlineno)
    elif isinstance(target, type):
        names = vars(sys.modules[target.__module__])
        file = names.get("__file__", "")
        classes = syntax.classes_named(file, target.__name__)
        definition = classes[0] if len(classes) == 1 else None
    else:
        return []
    return [
        Place(file, decorator.lineno)
        for decorator in (definition.decorator_list if definition else ())
        if any(map(is_wanted, _code_of(value_of(decorator, names), _DEEPEST_ALIAS)))
    ]


def value_of(node: ast.AST, names: Mapping[str, object]) -> object:
    """What a dotted name stands for, or for a call the callee. None of the suite's code runs."""
    if isinstance(node, ast.Call):
        return value_of(node.func, names)
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(value_of(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _code_of(value: object, depth: int) -> Iterator[CodeType]:
    if type(value) is not FunctionType:
        owner = value if issubclass(type(value), type) else type(value)
        for base in inspect.getattr_static(type, "__mro__").__get__(owner):
            if type(vars(base).get("__call__")) is FunctionType:
                yield from _code_of(vars(base)["__call__"], depth)
        return
    codes = [value.__code__]
    for code in codes:
        yield code
        codes.extend(constant for constant in code.co_consts if isinstance(constant, CodeType))
        if depth and is_suite_file(code.co_filename):
            for name in code.co_names:
                yield from _code_of(value.__globals__.get(name), depth - 1)
