#pragma once

#include "models/domain/python_node.h"
#include "models/patch/text/edit.h"

#include <any>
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

    /// What `find` tells of a file. It is asked once for each `question`, so that thousands of
    /// edits do not each read the whole file.
    template <typename Find>
    const auto& remembered(const SourceFilePtr& file, std::string question, const Find& find)
    {
        std::any& answer = m_answers[{file, std::move(question)}];
        if (!answer.has_value())
            answer = find();
        return std::any_cast<const decltype(find())&>(answer);
    }
    bool mentions(const SourceFilePtr& file, const std::string& text);
    /// Whether the name has its value when the module has run as far as `at`.
    bool isBoundAt(const SourceFilePtr& file, std::string_view name, std::uint32_t at);

private:
    std::map<std::pair<SourceFilePtr, std::string>, std::any> m_answers;
    std::map<SourceFilePtr, const python::Node*> m_rootsByFile;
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

/// Of the `def` or `class` at that place, top first.
NodePath decoratorsAt(const Location& definition, SyntaxTrees& syntax);

/// The name that a clause such as `a.b` or `a as b` binds.
std::string_view boundName(const python::Node& clause);

/// The variables that code reads or binds: its identifiers, less attributes and keywords.
std::vector<const python::Node*> variablesIn(const python::Node& code);

} // namespace crosshatch
