#include "models/suite/rerunning.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {
namespace {

std::optional<RerunTarget> pytestTarget(const std::string& path, const NameForm& nameForm,
                                        std::string_view name)
{
    if (!path.ends_with(".py"))
        return std::nullopt;
    // Or pytest would take it for an option, or for a file of options.
    const auto file = path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
    // The next process has other addresses, so only the whole function can be asked for.
    if (!nameForm.exactName.empty())
        name = name.substr(0, name.find('['));
    return RerunTarget{"python -m pytest", testLabel({file, "", nameForm.className}, name)};
}

} // namespace

extern const Rerunning pytestRerunning{.target = pytestTarget};

} // namespace crosshatch
