"""What a dialect is asked. It overrides only what it has an answer to."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..folder import Test


class Dialect:
    test_source: re.Pattern[bytes]
    """What a test file of its project holds."""
    isolates_files = False
    """Whether each file needs a process of its own."""
    bulky_folders: tuple[str, ...] = ()
    """Those of the checkout that no test writes to. They are linked, not copied."""

    def default_settings(self, tests: Sequence[Test]) -> Mapping[str, str]:
        """Environment variables that these tests need, unless the user has set them."""
        return {}

    def has_device(self, test: Test, is_collected: bool) -> bool | None:
        """Asked inside pytest: whether the test runs on its column's device. None if unknown."""
        return None
