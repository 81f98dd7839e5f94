"""Points each Python process of a trial, also one that a test starts, at the scratch copy."""

import importlib.machinery
import importlib.util
import os
import sys

from crosshatch_trial import redirection

redirection.start()

# The recorder's file of this name goes on to the environment's own.
_recorder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "recorder")
_next = importlib.machinery.PathFinder.find_spec(__name__, [_recorder])
if _next and _next.loader:
    sys.modules[__name__] = importlib.util.module_from_spec(_next)
    _next.loader.exec_module(sys.modules[__name__])
