from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...causes.raised import Call
from ...causes.wrappers import code_of
from ...patching import Patches
from ...source.trails import Cause
from ..dialect import Accelerator, Dialect, names_in_module
from . import copied_tests, generated_tests, lists, op_entries

COMMON = "torch.testing._internal.common_utils"


class PyTorch(Dialect):
    libraries = ("torch", "triton", "torch_npu", "torch_xla", "torchvision")
    flags = ("PYTORCH_TESTING_DEVICE_ONLY_FOR", "PYTORCH_TESTING_DEVICE_EXCEPT_FOR")
    switches = ("PYTORCH_TEST_WITH_", "PYTORCH_TEST_SKIP_FAST", "PYTORCH_TEST_RERUN_DISABLED_TESTS")
    generators = {**generated_tests.GENERATORS, **copied_tests.GENERATORS}

    def watch(self, patches: Patches) -> None:
        generated_tests.watch(patches)
        op_entries.watch(patches)
        copied_tests.watch(patches)

    def causes_of_skip(self, calls: Sequence[Call], reason: str) -> list[Cause] | None:
        # It only passes on the exit code of a worker, whose own line is not seen from here.
        if calls and calls[-1].frame.f_code.co_name == "_check_return_codes":
            return []
        return lists.causes_of_skip(calls, reason)

    def unexpected_success(self, calls: Sequence[Call], message: str) -> Cause | None:
        return lists.marker_of(calls) if message.startswith("Unexpected success") else None

    def parameters_of(self, layers: Sequence[object]) -> Mapping[str, object]:
        for layer in layers:
            code = code_of(layer)
            if code and code.co_varnames[1:2] == ("param_kwargs",):
                return dict(getattr(layer, "__defaults__")[0])
        return {}

    def describe(self, value: object) -> str | None:
        torch = names_in_module("torch")
        if type(value) in (torch.get("dtype"), torch.get("device"), torch.get("layout")):
            return str(value).removeprefix("torch.")
        return op_entries.name_of(value)

    def device_of(self, owner: type | None, parameters: Mapping[str, str]) -> str | None:
        if not owner or names_in_module(COMMON).get("TestCase") not in owner.__mro__:
            return None
        # Inductor's classes have only `device`.
        device = getattr(owner, "device_type", None) or getattr(owner, "device", None)
        if device == "privateuse1":
            return _plugin_name()
        return device if type(device) is str else None

    def versions(self) -> Mapping[str, str]:
        build = names_in_module("torch.version")
        toolkits = {"cuda": build.get("cuda"), "rocm": build.get("hip"), "xpu": build.get("xpu")}
        return {name: str(version) for name, version in toolkits.items() if version}

    def accelerator(self, may_probe: bool) -> Accelerator | None:
        torch, common = names_in_module("torch"), names_in_module(COMMON)
        for device in ("cuda", "xpu", "hpu", "mps", _plugin_name()):
            module = torch.get(device)
            is_started = getattr(module, "is_initialized", bool)()
            flag = "TEST_PRIVATEUSE1" if device == _plugin_name() else f"TEST_{device.upper()}"
            # A ROCm build calls its device `cuda`.
            backend = "rocm" if device == "cuda" and "rocm" in self.versions() else device
            may_exist = may_probe and backend in self.versions()
            if is_started or common.get(flag) or may_exist and getattr(module, "is_available")():
                model = getattr(module, "get_device_name", None) if is_started else None
                return Accelerator(backend, model and str(model(0)))
        return Accelerator("cpu") if "TestCase" in common else None


def _plugin_name() -> str:
    ask = getattr(names_in_module("torch").get("_C"), "_get_privateuse1_backend_name", None)
    return str(ask()) if ask else "privateuse1"
