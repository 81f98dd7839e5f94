#pragma once

#include "importers/dialects/googletest/cpp/directives.h"
#include "models/domain/source_file.h"

#include <tree_sitter/api.h>

#include <span>

namespace crosshatch::googletest {

/// A file as tree-sitter parses it, less its `#define`s. Macros often mislead the grammar, so calls
/// of them are read from the tokens, and the tree tells only what stands around them.
class CppSyntax {
public:
    struct Token {
        /// Points into the file. A string is one token.
        std::string_view text;
        TSNode node{};
    };
    using Tokens = std::span<const Token>;

    CppSyntax(std::shared_ptr<const SourceFile> file, std::span<const Define> defines);

    /// Without comments, and without what `#if 0` leaves out.
    Tokens tokens() const { return m_tokens; }
    Tokens tokensOf(TSNode node) const;
    /// Those of functions, classes and aliases, outer ones first.
    std::span<const TSNode> definitions() const { return m_definitions; }
    /// Empty for a null node.
    std::string_view textOf(TSNode node) const;
    /// `part` points into the file.
    Location locate(std::string_view part) const;

private:
    std::shared_ptr<const SourceFile> m_file;
    std::unique_ptr<TSTree, void (*)(TSTree*)> m_tree{nullptr, ts_tree_delete};
    std::vector<Token> m_tokens;
    std::vector<TSNode> m_definitions;
    std::vector<std::uint32_t> m_lineStarts{0};
};

using Tokens = CppSyntax::Tokens;

/// Empty for a null node.
std::string_view typeOf(TSNode node);
/// Null if there is none.
TSNode fieldOf(TSNode node, std::string_view name);

/// The source from the first to the last.
std::string_view sourceOf(Tokens tokens);
bool isAt(Tokens tokens, std::size_t at, std::string_view text);
/// The index after the bracket that closes the one at `open`, or the size if none does.
std::size_t afterBrackets(Tokens tokens, std::size_t open);
/// Cut at each separator that is in no brackets.
std::vector<Tokens> partsOf(Tokens tokens, std::string_view separator);

} // namespace crosshatch::googletest
