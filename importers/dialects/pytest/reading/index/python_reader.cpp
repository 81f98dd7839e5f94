#include "importers/dialects/pytest/reading/index/python_reader.h"

#include "importers/dialects/pytest/reading/lists/json_entries.h"
#include "importers/python/syntax.h"
#include "importers/python/syntax_faults.h"

namespace crosshatch {
namespace {

std::string parseFaultOf(const std::string& path, std::string_view text)
{
    if (path.ends_with(".json"))
        return jsonFaultIn(text);
    const auto fault = path.ends_with(".py") ? python::syntaxFaultIn(text) : std::nullopt;
    if (!fault)
        return "";
    return fault->what + (fault->line == 0 ? "" : " at line " + std::to_string(fault->line));
}

} // namespace

extern const SourceReader pythonReader{
    .index = indexPythonTests,
    .scan = scanSites,
    .normalizer = pythonNormalizer,
    .classesDefining = classesDefining,
    .parse = [](std::string_view source) { return python::parse(source).root; },
    .syntaxFault = parseFaultOf,
};

} // namespace crosshatch
