#pragma once

#include "models/domain/source_file.h"

#include <mutex>
#include <vector>

namespace crosshatch::python {

struct DeferredBody;

/// A node of tree-sitter's Python grammar, less comments, punctuation and grouping parentheses.
/// Any thread may read it.
struct Node {
    std::string_view type;
    /// The field of its parent that it fills, if any.
    std::string_view role;
    std::string_view text;
    std::uint32_t begin = 0;
    std::uint32_t line = 0;
    std::uint32_t lastLine = 0;
    /// Set in the body of a function that was left unparsed. Only its expanded() form has children.
    std::unique_ptr<DeferredBody> deferred;
    std::vector<Node> children;

    std::uint32_t end() const { return begin + static_cast<std::uint32_t>(text.size()); }
    /// Null if no child has that role. A deferred child is expanded.
    const Node* child(std::string_view childRole) const;
    std::string_view textOf(std::string_view childRole) const;
};

struct DeferredBody {
    Node (*parse)(const Node& standIn) = nullptr;
    std::once_flag once;
    Node parsed;
};

/// The node itself or, if it was deferred, its parse.
const Node& expanded(const Node& node);

Location locate(const Node& node, std::shared_ptr<const SourceFile> file);

/// The `def` or `class` beneath any decorators.
const Node& undecorated(const Node& statement);
/// The `decorator` nodes of a statement, top first.
std::vector<const Node*> decoratorsOf(const Node& statement);

bool isFunction(const Node& node);
bool isCollection(const Node& node);

} // namespace crosshatch::python
