#include "models/suite/file_naming.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

void dropTestFolders(std::string& file)
{
    // PyTorch reports the same file with and without "test/", depending on the stage of the job.
    if (file.starts_with("test/"))
        file.erase(0, 5);
    if (file.starts_with("xpu/") && file.ends_with("_xpu.py"))
        file.erase(0, 4);
}

/// torch-xpu-ops runs upstream's test_ops.py as test_ops_xpu.py.
std::optional<FileNaming::Original> originalOfXpuPort(const std::string& port)
{
    constexpr std::string_view suffix = "_xpu.py";
    constexpr std::string_view extended = "extended/";
    if (!port.ends_with(suffix) || afterLast(port, '/') == "test_xpu.py")
        return std::nullopt;
    const bool isExtended = port.starts_with(extended);
    auto file = port.substr(0, port.size() - suffix.size()) + ".py";
    file.erase(0, isExtended ? extended.size() : 0);
    if (file == "test_distributions.py")
        file = "distributions/test_distributions.py";
    else if (file == "test_basic_torch_np.py")
        file = "torch_np/test_basic.py";
    return FileNaming::Original{file, isExtended ? 2 : 1};
}

} // namespace

extern const FileNaming pytorchFiles{
    .runnerFolder = "test/",
    .portsFolder = "torch-xpu-ops/test/xpu/",
    .dropPrefixes = dropTestFolders,
    .originalOf = originalOfXpuPort,
};

} // namespace crosshatch
