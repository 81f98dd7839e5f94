#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

// What the names of PyTorch's other decorators suggest, beyond their plain words.

namespace crosshatch {
namespace {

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

bool namesTorchSkip(std::string_view lower, Source source)
{
    return lower.starts_with("skip_but_pass") || lower == "supporteddevices"
           || (source == Source::Missing
               && (lower.starts_with("largetensor") || lower.starts_with("devicecount")
                   || lower.starts_with("slowtest")));
}

void reviseTorchGuess(std::string_view dottedName, Source source, std::vector<Gate>& guess)
{
    const auto name = afterLast(dottedName, '.');
    const auto lower = lowered(name);
    // These only sound like skips.
    if (dottedName.starts_with("torch._dynamo.skip") || lower.starts_with("requires_grad")) {
        source = Source::Read;
        guess = guessFromWords(name, source);
    }
    if (name == "expectedFailureDynamic")
        guess = {{Effect::XFail, Stage::FunctionMark,
                  Condition::is(fact::xfailProperty, {"_expected_failure_dynamic"})}};
    if (!guess.empty() && guess.front().effect == Effect::XFail)
        return;
    if (contains(lower, "leakcheck") || contains(lower, "nondefaultstream") || lower == "skipops")
        guess.clear();
    else if (!guess.empty() || namesTorchSkip(lower, source))
        guess = {{Effect::Skip, Stage::Wrapper, suggestedDevices(name) && undecided()}};
}

} // namespace

extern const Mechanism guessedDecoratorMechanism{.reviseGuess = reviseTorchGuess};

} // namespace crosshatch
