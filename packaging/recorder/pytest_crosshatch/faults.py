"""A fault inside the recorder costs only its facts."""

from __future__ import annotations

import os
from types import TracebackType


class Containment:
    """Swallows errors, and notes where they arose. Their text is left out: it may be the user's."""

    def __init__(self) -> None:
        self.faults: set[str] = set()

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if not isinstance(error, Exception):
            return False
        while trace and trace.tb_next:
            trace = trace.tb_next
        if trace:
            file = os.path.basename(trace.tb_frame.f_code.co_filename)
            self.faults.add(f"{type(error).__name__} at {file}:{trace.tb_lineno}")
        return True


contained = Containment()
