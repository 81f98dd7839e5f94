#include "importers/dialects/googletest/cpp/test_names.h"

#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch::googletest {

bool isCppFile(std::string_view path)
{
    constexpr std::array<std::string_view, 12> endings{
        ".cpp", ".cc", ".cxx", ".cu", ".hip", ".mm", ".h", ".hpp", ".hh", ".hxx", ".cuh", ".inc"};
    return std::ranges::any_of(endings, [&](auto ending) { return path.ends_with(ending); });
}

bool isCppTestFile(std::string_view path)
{
    return isCppFile(path) && containsCaseBlind(path, "test");
}

bool CaseName::isDisabled() const
{
    return contains("/" + std::string(suite) + "/" + std::string(test), "/DISABLED_");
}

std::optional<CaseName> caseNameOf(std::string_view file, std::string_view className,
                                   std::string_view name)
{
    if (file.ends_with(".py"))
        return std::nullopt;
    const CaseName parts = className.empty() || className == name
                               ? CaseName{beforeLast(name, '.'), afterLast(name, '.')}
                               : CaseName{className, name};
    const auto isName = [](std::string_view part) {
        return !part.empty() && !part.starts_with('/') && std::ranges::all_of(part, [](char c) {
            return isAlphanumeric(c) || c == '_' || c == '/';
        });
    };
    return isName(parts.suite) && isName(parts.test) ? std::optional(parts) : std::nullopt;
}

} // namespace crosshatch::googletest
