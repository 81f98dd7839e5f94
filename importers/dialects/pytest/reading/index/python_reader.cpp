#include "importers/dialects/pytest/reading/index/python_reader.h"

#include "importers/dialects/pytest/reading/lists/json_entries.h"
#include "importers/python/syntax.h"
#include "importers/python/syntax_faults.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

void addClassesDefining(const python::Node& node, std::string_view owner, std::string_view function,
                        std::vector<std::string>& classes)
{
    if (python::isFunction(node)) {
        if (node.textOf("name") == function)
            classes.emplace_back(owner);
        return;
    }
    for (const python::Node& child : node.children)
        addClassesDefining(child, node.type == "class_definition" ? node.textOf("name") : owner,
                           function, classes);
}

std::vector<std::string> classesDefining(std::string_view source, std::string_view function)
{
    std::vector<std::string> classes;
    if (contains(source, function))
        addClassesDefining(python::parse(source).root, "", function, classes);
    return classes;
}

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
