"""SciPy, scikit-learn and others that run each test on several array libraries."""

from __future__ import annotations

from collections.abc import Mapping

from .dialect import Dialect


class ArrayApi(Dialect):
    libraries = ("numpy", "scipy", "sklearn", "cupy", "dask", "array_api_strict")
    flags = ("SCIPY_ARRAY_API", "SCIPY_DEVICE", "SCIPY_DEFAULT_DTYPE", "SCIPY_XSLOW")

    def device_of(self, owner: type | None, parameters: Mapping[str, str]) -> str | None:
        return parameters.get("xp")
