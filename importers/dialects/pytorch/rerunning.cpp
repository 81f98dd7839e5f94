#include "models/suite/rerunning.h"
#include "importers/dialects/pytorch/ci/test_modes.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

/// The switches that PyTorch's CI sets for the variants of a column, beside its compiler's.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> variantSwitches{{
    {"aot_eager", "PYTORCH_TEST_WITH_AOT_EAGER"},
    {"crossref", "PYTORCH_TEST_WITH_CROSSREF"},
    {"slow", "PYTORCH_TEST_WITH_SLOW"},
    {"slow-gradcheck", "PYTORCH_TEST_WITH_SLOW_GRADCHECK"},
    {"asan", "PYTORCH_TEST_WITH_ASAN"},
    {"mem_leak_check", "PYTORCH_TEST_CUDA_MEM_LEAK_CHECK"},
}};

std::string environmentFor(std::string_view column, const NameForm& nameForm)
{
    if (!nameForm.file.ends_with(".py"))
        return "";
    const auto backend = backendOf(column);
    const std::string_view device = !nameForm.token.empty()
                                        ? std::string_view(nameForm.token).substr(1)
                                    : !nameForm.device.empty() ? nameForm.device
                                    : isKnownBackend(backend)  ? deviceOf(backend)
                                                               : "";
    std::string settings;
    if (!device.empty() && !nameForm.parameter)
        settings += "PYTORCH_TESTING_DEVICE_ONLY_FOR=" + shellWord(device) + " ";
    if (backend == "rocm")
        settings += "PYTORCH_TEST_WITH_ROCM=1 ";
    if (const auto mode = compileModeOf(column, nameForm.file); !mode.empty())
        settings += switchOfMode(mode) + "=1 ";
    for (const auto variant : variantsOfColumn(column)) {
        for (const auto& [name, variable] : variantSwitches) {
            if (name == variant)
                settings.append(variable).append("=1 ");
        }
    }
    return settings;
}

/// PyTorch's CI reports paths from test/. The line that it adds to a failure's message, "python
/// test/a.py A.test_b", shows whether this run does.
bool reportsFromTestFolder(const RunTexts& texts)
{
    constexpr std::string_view command = " python test/";
    std::set<std::string_view> files;
    for (const NameForm& nameForm : texts.nameForms)
        files.insert(nameForm.file);
    for (std::uint32_t id = 0; id < texts.messages.size(); ++id) {
        const auto message = texts.messages[id];
        if (const auto at = message.rfind(command); at != message.npos) {
            const auto rest = message.substr(at + command.size());
            if (files.contains(rest.substr(0, rest.find(' '))))
                return true;
        }
    }
    return false;
}

} // namespace

extern const Rerunning pytorchRerunning{
    .environment = environmentFor,
    .startingFolder = [](const RunTexts& run) -> std::string_view {
        return reportsFromTestFolder(run) ? "test/" : "";
    },
};

} // namespace crosshatch
