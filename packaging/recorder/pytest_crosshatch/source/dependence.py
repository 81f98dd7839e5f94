"""Which lines of one function decide that another line runs."""

from __future__ import annotations

import ast
import functools

from .syntax import covers, definition_at, names_in, strings_in


@functools.cache
def depends_on(file: str, first_line: int, source: int, line: int) -> bool:
    """Whether `line` runs because of a value that is read at the line `source`."""
    function = definition_at(file, first_line)
    if not function:
        return False
    derived: set[str] = set()

    def is_derived(value: ast.AST) -> bool:
        return covers(value, source) or bool(names_in(value) & derived)

    def stored_in(*nodes: ast.AST) -> set[str]:
        names = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
        return {name.id for name in names if isinstance(name.ctx, ast.Store)}

    statements = (node for node in ast.walk(function) if isinstance(node, ast.stmt))
    for statement in sorted(statements, key=lambda node: node.lineno):
        if statement.lineno > line:
            break
        if isinstance(statement, (ast.If, ast.While, ast.For)):
            head = statement.iter if isinstance(statement, ast.For) else statement.test
            if is_derived(head):
                leaves = isinstance(statement.body[-1], (ast.Return, ast.Continue))
                if leaves or any(covers(part, line) for part in statement.body):
                    return True
                derived |= stored_in(statement)
        elif isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr)):
            if statement.value and is_derived(statement.value):
                if covers(statement, line) and line != source:
                    return True
                derived |= stored_in(statement)
            elif statement in function.body and not isinstance(statement, ast.AugAssign):
                derived -= stored_in(statement)
    return False


@functools.lru_cache(maxsize=256)
def keys_that_choose(file: str, first_line: int, text: str) -> frozenset[str]:
    """The strings in the conditions under which a function uses `text`, such as `np_only`."""
    function = definition_at(file, first_line)
    branches = (node for node in ast.walk(function) if isinstance(node, ast.If)) if function else ()
    return frozenset(
        key.value
        for branch in branches
        if any(string.value == text for part in branch.body for string in strings_in(part))
        for key in strings_in(branch.test)
    )
