"""Types for hooks, which pytest 7 leaves without."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

import pytest

Function = TypeVar("Function", bound=Callable[..., object])

Wrapper = Generator[None, Any, None]


def hookimpl(**options: Any) -> Callable[[Function], Function]:
    decorator: Callable[[Function], Function] = pytest.hookimpl(**options)
    return decorator
