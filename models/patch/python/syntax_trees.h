#pragma once

#include "models/domain/python_node.h"
#include "models/patch/text/edit.h"

#include <functional>
#include <map>

namespace crosshatch {

/// From the module down to one node.
using NodePath = std::vector<const python::Node*>;

/// The syntax of the files that a patch edits, each parsed once. JSON is read as the Python that it
/// also is.
class SyntaxTrees {
public:
    const python::Node& rootOf(const SourceFilePtr& file);
    /// It ends at the smallest node that holds all of the place.
    NodePath pathTo(const Location& place);
    const python::Node& nodeAt(const Location& place) { return *pathTo(place).back(); }

private:
    std::map<std::pair<std::string, bool>,
             std::vector<std::pair<SourceFilePtr, std::unique_ptr<python::Node>>>>
        m_roots;
};

/// Calls `visit` for the node and all below it, in the order of the source.
void forEachNode(const python::Node& node, const std::function<void(const python::Node&)>& visit);

/// The `keyword_argument` of that name in a call; null if there is none.
const python::Node* keywordArgument(const python::Node& call, std::string_view name);
/// The value at that position or of that name; null if it was not given.
const python::Node* argumentOf(const python::Node& call, std::size_t position,
                               std::string_view name);

/// The first statement of a `def` that is no docstring; null if it has no other.
const python::Node* firstStatementOf(const python::Node& function);
bool takesParameter(const python::Node& function, std::string_view name);

/// The name that a clause such as `a.b` or `a as b` binds.
std::string_view boundName(const python::Node& clause);

/// The variables that code reads or binds: its identifiers, less attributes and keywords.
std::vector<const python::Node*> variablesIn(const python::Node& code);

} // namespace crosshatch
