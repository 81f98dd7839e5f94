"""All that is true of only one project. The rest of the runner names none."""

from __future__ import annotations

from pathlib import Path

from ..folder import Trial
from .array_api import ArrayApi
from .dialect import Dialect
from .pytorch import PyTorch

__all__ = ["DIALECTS", "Dialect", "dialects_of"]

DIALECTS: tuple[Dialect, ...] = (PyTorch(), ArrayApi())


def dialects_of(trial: Trial, checkout: Path) -> list[Dialect]:
    paths = {test.path for test in trial.tests}
    sources = [(checkout / path).read_bytes() for path in paths]
    return [one for one in DIALECTS if any(map(one.test_source.search, sources))]
