#include "models/suite/skip_conventions.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

bool isInMarkerFolder(std::string_view path)
{
    const auto folder = afterLast(beforeLast(path, '/'), '/');
    return folder == "dynamo_expected_failures" || folder == "dynamo_skips"
           || folder == "inductor_expected_failures" || folder == "inductor_skips";
}

/// PyTorch's CI downloads these lists.
std::string_view downloadedListBehind(std::string_view message)
{
    if (contains(message, "Test is disabled because"))
        return "the JSON list of disabled tests";
    return contains(message, "test is slow;") ? "the JSON list of slow tests" : "";
}

} // namespace

extern const SkipConventions pytorchSkips{
    .supportFolder = "torch/testing",
    .stockReasons = {"Skipped!", "skipped on XLA"},
    .rareFlags = {"IS_WINDOWS", "IS_MACOS", "IS_FBCODE", "IS_SANDCASTLE", "IS_JETSON", "IS_S390X",
                  "TEST_WITH_ASAN"},
    .defaultDevice = "cpu",
    .isMarkerFile = isInMarkerFolder,
    .saysMarkedTestPassed =
        [](std::string_view message) { return contains(message, "This test passed"); },
    .missingList = downloadedListBehind,
    .machineProbe = "_lt_x_gpu",
    .machineLack = R"(\bonly runs on\b(?! cpu))",
};

} // namespace crosshatch
