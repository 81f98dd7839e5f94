// A parameter of a test or of a fixture makes test_blur[cuda-3] of test_blur.

#include "models/suite/device_naming.h"
#include "models/suite/device_parameters.h"

#include <array>

namespace crosshatch {
namespace {

constexpr ParameterSyntax idInBrackets{'[', '-', "]"};

// With these, one case alone finds its column. Other backends are learned from the run.
constexpr auto arrayLibraries = std::to_array<std::string_view>(
    {"numpy", "numpy.array_api", "array_api_strict", "cupy", "cupy.array_api", "jax", "jax.numpy",
     "dask.array", "dpnp", "mlx", "ndonnx", "paddle", "tensorflow"});
constexpr auto plainDevices =
    std::to_array<std::string_view>({"gpu", "hip", "opencl", "sycl", "vulkan", "webgpu"});

} // namespace

extern const DeviceNaming pytestDevices{
    .parameters = &idInBrackets,
    .libraries = arrayLibraries,
    .onlyInParameters = plainDevices,
};

} // namespace crosshatch
