#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/reasons.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

// `onlyCUDA`, `skipXPUIf`, `expectedFailureMeta` and their like, whose source users may lack.
namespace crosshatch {
namespace {

/// "cuda" for the name "skipCUDAIf", the prefix "skip" and the suffix "If".
std::string deviceBetween(std::string_view name, std::string_view prefix, std::string_view suffix)
{
    if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix)
        || !name.ends_with(suffix))
        return "";
    auto device = lowered(name.substr(prefix.size(), name.size() - prefix.size() - suffix.size()));
    const bool known = isKnownBackend(device) && deviceOf(device) == device;
    return known || device == privateUse || (device == "gpu" && suffix == "If") ? device : "";
}

Gate wrapper(Condition condition, ReasonPattern reason)
{
    return {Effect::Skip, Stage::Wrapper, std::move(condition), std::move(reason)};
}

ReasonPattern startingWith(std::string_view text)
{
    return ReasonPattern(text) + ReasonPattern();
}

/// `skipCUDAIf` takes a bool or the name of an attribute of the test.
Condition flagOf(const python::Expr& argument)
{
    const python::Expr value = resolve(argument).expr;
    // It asks whether the flag `is True`.
    if (value.is("integer"))
        return Condition::constant(Truth::No);
    return value && python::isString(*value.node) ? undecided() : conditionOf(argument);
}

std::optional<Gate> bareGate(std::string_view name)
{
    if (const auto device = deviceBetween(name, "only", ""); !device.empty())
        return wrapper(!onDevice(device), startingWith("Only runs on "));
    if (const auto device = deviceBetween(name, "skip", ""); !device.empty())
        return wrapper(onDevice(device), startingWith("test doesn't work "));
    if (const auto device = deviceBetween(name, "expectedFailure", ""); !device.empty())
        return Gate{Effect::SwallowedFailure, Stage::Wrapper, onDevice(device)};
    if (name == "onlyNativeDeviceTypes") {
        // Which devices are native has changed from release to release.
        return wrapper(
            Condition::is(fact::device, {"lazy", "xla"})
                || (!Condition::is(fact::device, {"cpu", "cuda", "meta"}) && undecided()),
            startingWith("onlyNativeDeviceTypes: doesn't run on "));
    }
    if (name == "onlyAccelerator") {
        return wrapper(Condition::is(fact::device, {"cpu", "meta"}),
                       startingWith("onlyAccelerator: doesn't run on "));
    }
    if (name == "onlyCUDAAndPRIVATEUSE1") {
        return wrapper(!onDevice("cuda") && !onDevice(std::string(privateUse)),
                       startingWith("onlyCUDAAndPRIVATEUSE1: doesn't run on "));
    }
    if (name == "slowTest") {
        return wrapper(
            undecided(),
            ReasonPattern("test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"));
    }
    return std::nullopt;
}

std::optional<Gate> calledGate(std::string_view name, const python::Arguments& arguments)
{
    if (const auto device = deviceBetween(name, "skip", "If"); !device.empty()) {
        const auto flag = arguments.get(0, "dep");
        return wrapper(onDevice(device) && (flag ? flagOf(flag) : undecided()),
                       flag ? reasonOf(arguments.get(1, "reason")) : ReasonPattern());
    }
    if (name == "onlyOn") {
        const auto devices = arguments.get(0, "device_type");
        return wrapper(devices ? !factAmong(fact::device, devices) : undecided(),
                       startingWith("Only runs on "));
    }
    return std::nullopt;
}

bool isTorchDecorator(std::string_view dottedName)
{
    const auto name = torchName(dottedName);
    // The base class is taken to skip nothing but what the lists say.
    return !name.empty() && (name == "TestCase" || bareGate(name) || calledGate(name, {}));
}

std::vector<Gate> torchGates(std::string_view dottedName, const python::Arguments* arguments)
{
    const auto name = torchName(dottedName);
    auto gate = arguments ? calledGate(name, *arguments) : bareGate(name);
    if (!gate)
        return {};
    if (name == "expectedFailureMeta")
        return {std::move(*gate),
                wrapper(underDynamo(), ReasonPattern("test doesn't currently work with dynamo"))};
    return {std::move(*gate)};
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
    if (name == "skipIfTorchInductor")
        return Condition::is(fact::mode, {"inductor"});
    return name == "skipIfTorchDynamo" ? underDynamo() : Condition();
}

bool namesTorchSkip(std::string_view lower, Source source)
{
    return lower.starts_with("skip_but_pass") || lower == "supporteddevices"
           || (source == Source::Missing
               && (lower.starts_with("largetensor") || lower.starts_with("devicecount")
                   || lower.starts_with("slowtest")));
}

/// What the names of PyTorch's other decorators suggest, beyond their plain words.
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

extern const Mechanism torchDecoratorMechanism{
    .knows = isTorchDecorator, .interpret = torchGates, .reviseGuess = reviseTorchGuess};

} // namespace crosshatch
