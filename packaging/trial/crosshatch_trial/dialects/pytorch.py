from __future__ import annotations

import re
import sys

from ..folder import Test
from .dialect import Dialect

_INTERNAL = "torch.testing._internal."
_ACCELERATORS = ("cuda", "xpu", "mps", "hpu", "npu", "mtia")


class PyTorch(Dialect):
    test_source = re.compile(rb"\btorch\.testing\._internal\b")
    # Its files change the default dtype and the operator database as they are imported.
    isolates_files = True
    bulky_folders = ("third_party", "build")

    def has_device(self, test: Test, is_collected: bool) -> bool | None:
        torch = sys.modules.get("torch")
        if not torch:
            return None
        # A ROCm build calls its device `cuda`.
        is_rocm = bool(getattr(getattr(torch, "version", None), "hip", None))
        if test.backend == ("cuda" if is_rocm else "rocm"):
            return False
        device = "cuda" if test.backend == "rocm" else test.backend
        generator = sys.modules.get(_INTERNAL + "common_device_type")
        bases = getattr(generator, "device_type_test_bases", ())
        if test.names_device and is_collected or device in (one.device_type for one in bases):
            return True
        # Only its own test library heeds the variables that choose a column.
        is_chosen = _INTERNAL + "common_utils" in sys.modules
        if device in _ACCELERATORS and hasattr(getattr(torch, device, None), "is_available"):
            return (is_chosen or None) if getattr(torch, device).is_available() else False
        return True if is_chosen and device == "cpu" else None
