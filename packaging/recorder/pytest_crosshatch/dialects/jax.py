"""JAX, whose tests all run on the one backend that the process started."""

from __future__ import annotations

from .dialect import Accelerator, Dialect, names_in_module


class Jax(Dialect):
    libraries = ("jax", "jaxlib")
    flags = ("JAX_PLATFORMS", "JAX_ENABLE_X64", "JAX_NUM_GENERATED_CASES", "JAX_SKIP_SLOW_TESTS")

    def accelerator(self, may_probe: bool) -> Accelerator | None:
        bridge = names_in_module("jax._src.xla_bridge")
        for name, backend in bridge.get("_backends", {}).items():
            if backend is bridge.get("_default_backend") and name != "cpu":
                return Accelerator(name, backend.local_devices()[0].device_kind)
            if backend is bridge.get("_default_backend") and names_in_module("jax._src.test_util"):
                return Accelerator("cpu")
        return None
