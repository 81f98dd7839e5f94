#include "importers/results/reports/python_names.h"

#include "importers/results/reports/report_quirks.h"
#include "models/domain/text.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <span>

namespace crosshatch {
namespace {

bool looksLikeClass(std::string_view name)
{
    const auto first = name.find_first_not_of('_');
    return first != std::string_view::npos && isUpper(name[first]);
}

/// Whether a class whose generated name holds dots, as "TestZoom_{factor=0.5}" does, starts the
/// parts. `before` is the part in front of them.
bool startsGeneratedClass(std::string_view before, std::span<const std::string_view> parts)
{
    if (parts.size() < 2 || !looksLikeClass(parts[0]))
        return false;
    if (parts[0].find_first_of("{[<=") != std::string_view::npos)
        return true;
    const bool splitsNumber = isDigit(parts[0].back()) && isDigit(parts[1][0]);
    return (isTestModule(before) || splitsNumber) && std::ranges::none_of(parts, isTestModule);
}

std::size_t modulePartCount(std::span<const std::string_view> parts)
{
    auto count = parts.size();
    for (std::size_t at = 0; at < count; ++at) {
        if (startsGeneratedClass(at == 0 ? "" : parts[at - 1], parts.subspan(at)))
            count = at;
    }
    while (count > 0 && looksLikeClass(parts[count - 1]))
        --count;
    // A class may be named in lower case, but then its module shows itself by its name.
    if (count >= 2 && count == parts.size() && !isTestModule(parts[count - 1])
        && isTestModule(parts[count - 2]))
        --count;
    return count;
}

} // namespace

bool isTestModule(std::string_view name)
{
    return name.starts_with("test_") || name.ends_with("_test");
}

std::string moduleFile(std::string_view dottedModule)
{
    return replaced(dottedModule, '.', '/') + ".py";
}

PythonClass splitPythonClassName(std::string_view className, std::string_view file)
{
    const auto path = replaced(file, '\\', '/');
    if (className.starts_with("__main__."))
        return {path, std::string(className.substr(className.find('.') + 1))};

    const auto module = path.ends_with(".py") ? replaced(beforeLast(path, '.'), '/', '.') : "";
    if (!module.empty() && className == module)
        return {path, ""};
    if (!module.empty() && className.starts_with(module + "."))
        return {path, std::string(className.substr(module.size() + 1))};

    if (!module.empty()
        && firstAnswerOf<&Dialect::quirks, &ReportQuirks::isModuleAsClass>(module, className))
        return {moduleFile(module + "." + std::string(className)), ""};

    // A dotted name outranks `file`, which for an inherited test is the base class's.
    const auto parts = split(className, ".");
    const auto count = modulePartCount(parts);
    if (count == 0)
        return {path, std::string(className)};
    return {moduleFile(joined(std::span(parts).first(count), ".")),
            count == parts.size() ? ""
                                  : std::string(className.substr(static_cast<std::size_t>(
                                      parts[count].data() - className.data())))};
}

std::size_t classLengthInName(std::string_view name)
{
    const auto open = name.find('[');
    if (open == std::string_view::npos || !looksLikeClass(name))
        return 0;
    const auto end = name.find("::test", open);
    return end == std::string_view::npos || !contains("]})", name.substr(end - 1, 1)) ? 0 : end;
}

UnittestName splitUnittestName(std::string_view className, std::string_view description)
{
    const auto end = std::min(description.find(" ("), description.find(" ["));
    if (end == std::string_view::npos
        || !(description.ends_with(')') || description.ends_with(']')))
        return {className, description};
    const auto name = description.substr(0, end);
    if (name.starts_with("setUp") || name.starts_with("tearDown"))
        return {description.substr(end + 2, description.size() - end - 3), name};
    return {className, name};
}

} // namespace crosshatch
