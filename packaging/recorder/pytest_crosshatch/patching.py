"""Has functions tell the recorder when they are called, and puts them back as they were."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

from .faults import contained

Note = Callable[[Any, tuple[Any, ...]], Any]
"""Takes a call's result and its positional arguments. It may return another result."""


def _shim(*args: Any, _original: Any, _note: Note, _contained: Any, **kwargs: Any) -> Any:
    # It runs with the globals of the function that it replaces, so it may use none.
    __tracebackhide__ = True
    result = _original(*args, **kwargs)
    try:
        other = _note(result, args)
    except Exception:
        # Only now, since a suite may call this a million times.
        with _contained:
            raise
        return result
    return result if other is None else other


def _copy_of(function: FunctionType) -> FunctionType:
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


class Patches:
    def __init__(self) -> None:
        self._undo: list[Callable[[], None]] = []

    def after(self, function: object, note: Note) -> None:
        """Changes the function itself, since suites import it by name and compare it with `is`."""
        if not isinstance(function, FunctionType) or function.__closure__:
            return
        if function.__code__ is not _shim.__code__:
            self._change(function, note)

    def _change(self, function: FunctionType, note: Note) -> None:
        original, attributes = _copy_of(function), function.__dict__

        def undo() -> None:
            function.__code__, function.__dict__ = original.__code__, attributes
            function.__defaults__ = original.__defaults__
            function.__kwdefaults__ = original.__kwdefaults__

        self._undo.append(undo)
        function.__dict__ = {**attributes, "__wrapped__": original}
        function.__code__, function.__defaults__ = _shim.__code__, ()
        function.__kwdefaults__ = {"_original": original, "_note": note, "_contained": contained}

    def after_method(self, owner: type, name: str, note: Note) -> None:
        original = vars(owner)[name]
        if original.__closure__:

            def method(*args: Any, **kwargs: Any) -> Any:
                return _shim(*args, _original=original, _note=note, _contained=contained, **kwargs)

            vars(method)["__wrapped__"] = original
            setattr(owner, name, method)
            self._undo.append(lambda: setattr(owner, name, original))
        else:
            self.after(original, note)

    def on_import(self, names: Sequence[str], patch: Callable[[ModuleType], None]) -> None:
        """Calls `patch` on each module whose name, or the last part of it, is among `names`."""
        finder = _Finder(names, patch)
        for name, module in list(sys.modules.items()):
            if finder.wants(name):
                with contained:
                    patch(module)
        sys.meta_path.insert(0, finder)
        self._undo.append(lambda: sys.meta_path.remove(finder))

    def undo(self) -> None:
        while self._undo:
            with contained:
                self._undo.pop()()


def keep_finders_first() -> None:
    """pytest puts its own finder first when it starts, and that one asks no other."""
    sys.meta_path.sort(key=lambda finder: not isinstance(finder, _Finder))


class _Finder:
    def __init__(self, names: Sequence[str], patch: Callable[[ModuleType], None]) -> None:
        self._names, self._patch = frozenset(names), patch
        self._is_asking = False

    def wants(self, name: str) -> bool:
        return name in self._names or name.rpartition(".")[2] in self._names

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if self._is_asking or not self.wants(name):
            return None
        self._is_asking = True
        try:
            finders = (finder for finder in sys.meta_path if hasattr(finder, "find_spec"))
            spec = next(filter(None, (one.find_spec(name, path, target) for one in finders)), None)
        finally:
            self._is_asking = False
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader = _Loader(spec.loader, self._patch)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, loader: Any, patch: Callable[[ModuleType], None]) -> None:
        self._loader, self._patch = loader, patch

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        __tracebackhide__ = True
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        with contained:
            self._patch(module)
