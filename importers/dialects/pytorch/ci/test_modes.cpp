#include "importers/dialects/pytorch/ci/test_modes.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

/// Each implies those after it.
constexpr std::array<std::string_view, 3> wrappingCompilers{"inductor", "aot_eager", "dynamo"};

bool isSwitchedOn(std::string_view mode, const std::map<std::string, std::string>& flags)
{
    const auto flag = flags.find(switchOfMode(mode));
    return flag != flags.end() && flag->second == "1";
}

} // namespace

std::string switchOfMode(std::string_view mode)
{
    return "PYTORCH_TEST_WITH_" + uppered(mode);
}

std::string_view modeOfColumn(std::string_view column)
{
    for (const auto variant : variantsOfColumn(column)) {
        if (variant == "dynamo" || variant == "dynamo_wrapped")
            return "dynamo";
        if (variant == "inductor_wrapped")
            return "inductor";
    }
    return "";
}

std::string_view compileModeOf(std::string_view column, std::string_view file)
{
    // The job runs inductor's own tests without its switch.
    if (std::ranges::count(variantsOfColumn(column), "inductor") > 0)
        return contains("/" + std::string(file), "/inductor/") ? "" : "inductor";
    return modeOfColumn(column);
}

std::string_view modeOfSwitches(const std::map<std::string, std::string>& flags)
{
    for (const auto compiler : wrappingCompilers) {
        if (isSwitchedOn(compiler, flags))
            return compiler;
    }
    return "eager";
}

std::vector<std::string> variantsOfSwitches(const std::map<std::string, std::string>& flags)
{
    if (const auto mode = modeOfSwitches(flags); mode != "eager")
        return {std::string(mode)};
    if (isSwitchedOn("crossref", flags))
        return {"crossref"};
    return {};
}

std::string_view modeOfMessage(std::string_view message)
{
    const auto hint = message.rfind("To execute this test, run the following");
    const auto command = hint == message.npos ? "" : message.substr(hint);
    for (const auto compiler : wrappingCompilers) {
        const auto folder = "`test/" + std::string(compiler);
        if (contains(command, switchOfMode(compiler) + "=1")
            || contains(message, folder + "_skips/")
            || contains(message, folder + "_expected_failures/"))
            return compiler;
    }
    // The switches stand before this word, so a message that was cut there tells nothing.
    return contains(command, " python ") ? "eager" : "";
}

} // namespace crosshatch
