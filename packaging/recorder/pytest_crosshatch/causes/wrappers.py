"""The functions around a test, and where each was put there."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any

from ..patching import Patches
from ..source.decorators import decorators_holding
from ..source.trails import GENERATORS, Cause, Origin, current_application, is_suite_file, unknown

_MOST_LAYERS = 200

# By the id of a wrapper. An object for each would make the garbage collector's rounds longer.
_wrapped: dict[int, object] = {}
_origins: dict[int, Origin] = {}
# So that an id is never another's.
_kept: list[object] = []


def watch(patches: Patches) -> None:
    patches.after(functools.update_wrapper, _note_wrapping)


def _note_wrapping(wrapper: Any, args: tuple[Any, ...]) -> None:
    maker = sys._getframe(2)
    code, key = maker.f_code, id(wrapper)
    _kept.append(wrapper)
    _wrapped[key] = wrapper.__wrapped__
    if code.co_name not in GENERATORS and is_suite_file(code.co_filename):
        # The maker's own line only says `@wraps`.
        _origins[key] = current_application("decorator", maker.f_back)


def code_of(layer: object) -> CodeType | None:
    function = layer if isinstance(layer, FunctionType) else getattr(type(layer), "__call__", None)
    return function.__code__ if isinstance(function, FunctionType) else None


def layers_of(function: object, name: str) -> list[object]:
    """From the outermost wrapper to the function that the suite defined as `name`."""
    layers: list[object] = []
    while function is not None and len(layers) < _MOST_LAYERS:
        if isinstance(function, MethodType):
            function = function.__func__
        layers.append(function)
        function = _declared_inside(function) or _enclosed_test(function, name)
    return layers


def _declared_inside(layer: object) -> object:
    if id(layer) in _wrapped:
        return _wrapped[id(layer)]
    if isinstance(layer, functools.partial):
        return layer.func
    return getattr(layer, "__dict__", {}).get("__wrapped__")


def _enclosed(layer: object) -> Iterator[object]:
    if isinstance(layer, FunctionType):
        for cell in layer.__closure__ or ():
            try:
                yield cell.cell_contents
            except ValueError:
                continue


def _is_named(layer: object, name: str) -> bool:
    code = code_of(layer)
    return code is not None and (name + "_").startswith(code.co_name + "_")


def _enclosed_test(layer: object, name: str, depth: int = 8) -> object:
    """A wrapper made without `functools.wraps` holds the test only in its closure."""
    if depth and not _is_named(layer, name):
        for inner in _enclosed(layer):
            if isinstance(inner, FunctionType) and inner is not layer:
                is_test = _is_named(inner, name) or inner.__name__ == name
                if is_test or _enclosed_test(inner, name, depth - 1):
                    return inner
    return None


def application_of(layers: list[object], index: int) -> Cause | None:
    if id(layers[index]) in _wrapped:
        return _origins.get(id(layers[index]), unknown)()
    code = code_of(layers[index])
    alike = [at for at, layer in enumerate(layers) if code_of(layer) is code]
    places = decorators_holding(layers[-1], lambda held: held is code)
    return Cause("decorator", [places[alike.index(index)]]) if len(places) == len(alike) else None
