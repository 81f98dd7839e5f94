"""Writes into pytest's JUnit report why each test was skipped, and how it really ended.

PYTEST_DONT_REWRITE, since `start_early` imports this before pytest could rewrite it.
"""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from .faults import contained

if TYPE_CHECKING:
    import pytest

__version__ = "0.1.0"


def start_early(installed: bool) -> None:
    """For a test file that applies its decorators first, and only then calls pytest."""
    settings = [os.environ.get(name, "") for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS")]
    words = " ".join(sys.orig_argv + settings)
    loads_itself = installed and not os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    if (loads_itself or __name__ in words) and f"no:{__name__}" not in words:
        pytest_addoption()


def pytest_addoption() -> None:
    """The first hook of all, which runs before any conftest.py is imported."""
    with contained:
        from . import watching

        watching.start()


def pytest_configure(config: pytest.Config) -> None:
    with contained:
        from . import watching
        from .observer import Observer
        from .report.reporter import Reporter

        # A suite may have a JUnit writer of its own, with an option such as `xmlpath_reruns`.
        if any(path for name, path in vars(config.option).items() if name.startswith("xmlpath")):
            observer = Observer(config)
            config.pluginmanager.register(observer)
            config.pluginmanager.register(Reporter(config, observer))
        else:
            watching.stop()


def pytest_unconfigure() -> None:
    with contained:
        from . import watching

        watching.stop()
