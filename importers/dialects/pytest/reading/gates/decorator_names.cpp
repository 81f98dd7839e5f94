#include "importers/dialects/pytest/reading/gates/decorator_names.h"

#include "importers/dialects/pytorch/devices.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

/// Whether `name` is the word, followed by another as in `skipIf…` or `skip_if…`.
bool startsWithWord(std::string_view name, std::string_view word)
{
    return name.size() > word.size() && lowered(name.substr(0, word.size())) == word
           && !isLower(name[word.size()]);
}

bool suggestsSkip(std::string_view name, Source source)
{
    const auto lower = lowered(name);
    if (contains(lower, "leakcheck") || contains(lower, "nondefaultstream") || lower == "skipops")
        return false;
    if (startsWithWord(name, "skip") && (source == Source::Missing || name[4] != '_'))
        return true;
    if (contains(lower, "skip_if") || contains(lower, "skipif") || contains(lower, "skip_unless")
        || lower.starts_with("skip_but_pass") || lower == "supporteddevices"
        || (startsWithWord(name, "only") && name[4] != '_'))
        return true;
    constexpr std::array<std::string_view, 6> starts{"only",        "require",     "needs",
                                                     "largetensor", "devicecount", "slowtest"};
    return source == Source::Missing && !lower.starts_with("requires_grad")
           && (lower == "skip" || std::ranges::any_of(starts, [&](auto start) {
                   return lower.starts_with(start);
               }));
}

/// `skipCUDAIfNoMagma` acts on CUDA tests alone, and `skipIfRocm` on ROCm machines.
Condition suggestedDevices(std::string_view name)
{
    const auto lower = lowered(name);
    for (const std::string_view device : inTreeDevices) {
        if (lower.starts_with("skip" + std::string(device)) && isUpper(name[4]))
            return Condition::is(fact::device, {std::string(device)});
    }
    for (const std::string machine : {"rocm", "xpu", "hpu"}) {
        if (lower.starts_with("skipif" + machine))
            return Condition::is(fact::machine, {machine});
    }
    return {};
}

} // namespace

std::vector<Gate> guessFromName(std::string_view name, Source source)
{
    if (name == "expectedFailureDynamic") {
        return {{Effect::XFail, Stage::FunctionMark,
                 Condition::is(fact::xfailProperty, {"_expected_failure_dynamic"})}};
    }
    if (lowered(name).starts_with("expectedfailure") || startsWithWord(name, "xfail")
        || (name == "xfail" && source == Source::Missing))
        return {{Effect::XFail, Stage::Wrapper, undecided()}};
    if (suggestsSkip(name, source))
        return {{Effect::Skip, Stage::Wrapper, suggestedDevices(name) && undecided()}};
    return {};
}

} // namespace crosshatch
