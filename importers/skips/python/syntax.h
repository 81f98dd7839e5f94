#pragma once

#include "models/domain/source_file.h"

#include <vector>

namespace crosshatch::python {

/// A node of tree-sitter's Python grammar, less comments, punctuation and grouping parentheses.
struct Node {
    std::string_view type;
    /// The field of its parent that it fills, if any.
    std::string_view role;
    std::string_view text;
    std::uint32_t begin = 0;
    std::uint32_t line = 0;
    std::uint32_t lastLine = 0;
    std::vector<Node> children;

    std::uint32_t end() const { return begin + static_cast<std::uint32_t>(text.size()); }
    /// Null if no child has that role.
    const Node* child(std::string_view childRole) const;
    std::string_view textOf(std::string_view childRole) const;
};

struct Syntax {
    Node root;
    /// Some of the text is no Python that the grammar knows, and was left out.
    bool partial = false;
};

/// The nodes point into `text`.
Syntax parse(std::string_view text);

Location locate(const Node& node, std::shared_ptr<const SourceFile> file);

/// The `def` or `class` beneath any decorators.
const Node& undecorated(const Node& statement);
/// The `decorator` nodes of a statement, top first.
std::vector<const Node*> decoratorsOf(const Node& statement);

bool isFunction(const Node& node);
bool isCollection(const Node& node);

} // namespace crosshatch::python
