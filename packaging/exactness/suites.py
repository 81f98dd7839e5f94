"""What the measurement must know of each suite: its files, its devices and how it is loaded."""

import importlib
import os
import sys
from dataclasses import dataclass
from pathlib import Path

# TORCH_TEST_DEVICES runs this where the base classes are in scope.
META_DEVICE = """
class MetaTestBase(DeviceTypeTestBase):
    device_type = "meta"

    def _should_stop_test_suite(self):
        return False

TEST_CLASS = MetaTestBase
"""


@dataclass(frozen=True)
class Suite:
    files: tuple[str, ...]
    devices: tuple[str, ...]
    # Imported once. No patch may edit them.
    libraries: tuple[str, ...]
    # Imported once for each patch, which may edit them.
    databases: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    # Its files can be collected in one process.
    shares_process: bool = False

    def load(self, checkout: Path, scratch: Path) -> None:
        for name in self.libraries:
            importlib.import_module(name)

    def device_of(self, node_id: str) -> str:
        raise NotImplementedError

    def column_folder(self, device: str) -> str:
        return "results"


class PyTorch(Suite):
    def load(self, checkout: Path, scratch: Path) -> None:
        (scratch / "meta.py").write_text(META_DEVICE)
        os.environ["TORCH_TEST_DEVICES"] = str(scratch / "meta.py")
        sys.path.insert(0, str(checkout / "test"))
        helpers = importlib.import_module("torch.testing._internal")
        helpers.__path__.insert(0, str(checkout / "torch/testing/_internal"))
        super().load(checkout, scratch)

    def device_of(self, node_id: str) -> str:
        return "meta" if "META::" in node_id else "" if "LAZY::" in node_id else "cpu"

    def column_folder(self, device: str) -> str:
        return device


class SciPy(Suite):
    def load(self, checkout: Path, scratch: Path) -> None:
        os.environ.update(SCIPY_ARRAY_API="1", SCIPY_DEVICE="cpu")
        super().load(checkout, scratch)
        # The library is the installed one, and its tests are the checkout's.
        for folder in sorted({Path(file).parent for file in self.files}):
            package = importlib.import_module(".".join(folder.parts))
            package.__path__.insert(0, str(checkout / folder))

    def device_of(self, node_id: str) -> str:
        values = node_id.partition("[")[2].rstrip("]").split("-")
        return next((device for device in self.devices if device in values), "")


PYTORCH_FILES = """
    test_complex test_content_store test_dlpack test_indexing test_native_mha test_numpy_interop
    test_scatter_gather_ops test_segment_reductions test_shape_ops test_sort_and_select
    test_tensor_creation_ops test_type_promotion test_view_ops test_masked test_prims test_optim
    test_spectral_ops test_ops_fwd_gradients test_legacy_vmap test_mkldnn test_namedtensor
    test_functionalization test_type_info test_autocast test_weak test_subclass test_pytree
    test_stateless test_dynamic_shapes nn/test_dropout nn/test_embedding nn/test_pooling
    nn/test_multihead_attention nn/test_parametrization nn/test_init nn/test_pruning
"""

SCIPY_FILES = """
    cluster/vq/tests/test_vq cluster/hierarchy/tests/test_hierarchy constants/tests/test_constants
    fft/tests/test_basic fft/tests/test_fftlog fft/tests/test_helper ndimage/tests/test_fourier
    ndimage/tests/test_measurements ndimage/tests/test_splines signal/tests/test_bsplines
    signal/tests/test_fir_filter_design signal/tests/test_savitzky_golay signal/tests/test_windows
    signal/tests/test_splines special/tests/test_logsumexp stats/tests/test_entropy
    stats/tests/test_variation differentiate/tests/test_differentiate
"""

SUITES = {
    "pytorch": PyTorch(
        files=tuple(f"test/{name}.py" for name in PYTORCH_FILES.split()),
        devices=("cpu", "meta"),
        libraries=(
            "torch._dynamo",
            "torch.testing._internal.common_device_type",
            "torch.testing._internal.common_nn",
        ),
        databases=("torch.testing._internal.common_methods_invocations",),
    ),
    "scipy": SciPy(
        files=tuple(f"scipy/{name}.py" for name in SCIPY_FILES.split()),
        devices=("numpy", "array_api_strict", "torch", "jax.numpy", "dask.array"),
        libraries=("torch", "jax.numpy", "dask.array", "hypothesis", "scipy.signal", "scipy.stats"),
        options=("-p", "scipy.conftest"),
        shares_process=True,
    ),
}
