"""Starts the recorder before a test file that calls pytest itself, as PyTorch's do."""

import importlib.machinery
import importlib.util
import os
import sys

if "--use-pytest" in getattr(sys, "orig_argv", ()):
    import pytest_crosshatch

    pytest_crosshatch.start_early(installed=False)

# This file hides the environment's own, which must still run.
_here = os.path.dirname(os.path.realpath(__file__))
_folders = [os.path.realpath(folder) for folder in sys.path]
_later = [folder for folder in _folders[_folders.index(_here):] if folder != _here]
_hidden = importlib.machinery.PathFinder.find_spec(__name__, _later)
if _hidden and _hidden.loader:
    sys.modules[__name__] = importlib.util.module_from_spec(_hidden)
    _hidden.loader.exec_module(sys.modules[__name__])
