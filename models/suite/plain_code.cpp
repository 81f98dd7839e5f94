#include "models/suite/plain_code.h"

#include "models/domain/text.h"

#include <algorithm>
#include <iterator>

namespace crosshatch {

std::string plainCode(std::string_view source)
{
    std::string text;
    for (const auto line : split(source, "\r\n")) {
        if (!trimmed(line).starts_with('#'))
            std::ranges::copy_if(line.substr(0, line.find("  #")), std::back_inserter(text),
                                 [](char c) {
                                     return !contains(" \t\"',()[]{}", {&c, 1});
                                 });
    }
    return text;
}

std::string codeOnOneLine(std::string_view source)
{
    return joined(split(source, " \t\r\n"), " ");
}

} // namespace crosshatch
