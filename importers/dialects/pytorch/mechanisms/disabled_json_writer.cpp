#include "importers/dialects/pytorch/ci/test_modes.h"
#include "importers/dialects/pytorch/writing/json_lists.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

/// Empty if PyTorch knows none that singles out the column.
std::string_view platformOf(const Target& target)
{
    const auto backend = backendOf(target.column);
    if (const auto mode = compileModeOf(target.column, target.nameForm.file); !mode.empty())
        return mode == "dynamo" ? "dynamo_wrapped" : mode;
    return backend == "xpu" || backend == "rocm" ? backend : backend == "mps" ? "mac" : "";
}

std::string platformsOf(const Targets& targets)
{
    std::set<std::string> platforms;
    for (const Target* target : targets) {
        if (platformOf(*target).empty())
            return "[]";
        platforms.insert(asciiJsonString(platformOf(*target)));
    }
    return "[" + joined(platforms, ", ") + "]";
}

/// PyTorch prints the first slot as the link to an issue.
std::string_view linkIn(std::string_view reason)
{
    const auto last = afterLast(reason, ' ');
    return contains(last, "://") ? last : reason;
}

/// PyTorch splits a key at spaces.
std::optional<std::string> disabledClassOf(const Target& target)
{
    return contains(target.name, " ") ? std::nullopt : std::optional(target.nameForm.className);
}

std::string disabledValueOf(const Targets& targets)
{
    return "[" + asciiJsonString(linkIn(targets.front()->reason)) + ", " + platformsOf(targets)
           + "]";
}

std::vector<Silencing> writeDisabledEntries(const Targets& targets, const StyleContext& context)
{
    return writeJsonEntries(
        targets, context,
        {"disabled-json", ".pytorch-disabled-tests.json", disabledClassOf, disabledValueOf});
}

} // namespace

/// A key of PyTorch's list of disabled tests.
extern const Style disabledJsonStyle{.name = "disabled-json",
                                     .write = writeDisabledEntries,
                                     .rank = Style::Rank::LastResort,
                                     .holdsXFail = false,
                                     .requireListName = requireJsonName};

} // namespace crosshatch
