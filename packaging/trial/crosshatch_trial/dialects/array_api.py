from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..folder import Test
from .dialect import Dialect


class ArrayApi(Dialect):
    test_source = re.compile(rb"\b(scipy|sklearn)\b.*_array_api")

    def default_settings(self, tests: Sequence[Test]) -> Mapping[str, str]:
        """Without it, the tests are generated for NumPy alone."""
        has_others = any(test.names_device and test.backend != "numpy" for test in tests)
        return {"SCIPY_ARRAY_API": "1"} if has_others else {}
