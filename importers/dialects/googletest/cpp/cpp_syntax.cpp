#include "importers/dialects/googletest/cpp/cpp_syntax.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

#include <algorithm>

extern "C" const TSLanguage* tree_sitter_cpp();

namespace crosshatch::googletest {
namespace {

std::string withoutDefines(const std::string& source, std::span<const Define> defines)
{
    std::string text = source;
    for (const Define& define : defines) {
        const auto first = text.begin() + (define.whole.data() - source.data());
        std::fill(first, first + std::ssize(define.whole), ' ');
    }
    return text;
}

int depthChange(std::string_view token)
{
    if (token == "(" || token == "{" || token == "[")
        return 1;
    return token == ")" || token == "}" || token == "]" ? -1 : 0;
}

} // namespace

CppSyntax::CppSyntax(std::shared_ptr<const SourceFile> file, std::span<const Define> defines)
    : m_file(std::move(file))
{
    const std::string& source = m_file->text;
    for (auto at = source.find('\n'); at != source.npos; at = source.find('\n', at + 1))
        m_lineStarts.push_back(static_cast<std::uint32_t>(at + 1));
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    if (!ts_parser_set_language(parser.get(), tree_sitter_cpp()))
        throw Error("the installed tree-sitter library cannot load the C++ grammar");
    const auto text = withoutDefines(source, defines);
    m_tree.reset(ts_parser_parse_string(parser.get(), nullptr, text.data(),
                                        static_cast<std::uint32_t>(text.size())));

    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(m_tree.get()));
    const std::unique_ptr<TSTreeCursor, void (*)(TSTreeCursor*)> owner(&cursor,
                                                                       ts_tree_cursor_delete);
    std::uint32_t deadUntil = 0;
    for (;;) {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        const auto type = typeOf(node);
        if (ts_node_start_byte(node) >= deadUntil && type != "comment") {
            if (type == "preproc_if" && textOf(fieldOf(node, "condition")) == "0") {
                const TSNode other = fieldOf(node, "alternative");
                deadUntil =
                    ts_node_is_null(other) ? ts_node_end_byte(node) : ts_node_start_byte(other);
            }
            if (type == "function_definition" || type == "class_specifier"
                || type == "struct_specifier" || type == "alias_declaration"
                || type == "type_definition")
                m_definitions.push_back(node);
            if (!type.ends_with("_literal") && ts_tree_cursor_goto_first_child(&cursor))
                continue;
            if (!trimmed(textOf(node)).empty())
                m_tokens.push_back({textOf(node), node});
        }
        while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
            if (!ts_tree_cursor_goto_parent(&cursor))
                return;
        }
    }
}

Tokens CppSyntax::tokensOf(TSNode node) const
{
    const auto text = textOf(node);
    const auto from = [&](const char* place) {
        return std::ranges::lower_bound(m_tokens, place, {},
                                        [](const Token& token) { return token.text.data(); });
    };
    return text.empty() ? Tokens() : Tokens(from(text.begin()), from(text.end()));
}

std::string_view CppSyntax::textOf(TSNode node) const
{
    if (ts_node_is_null(node))
        return {};
    const auto begin = ts_node_start_byte(node);
    return std::string_view(m_file->text).substr(begin, ts_node_end_byte(node) - begin);
}

Location CppSyntax::locate(std::string_view part) const
{
    const auto lineAt = [&](std::uint32_t at) {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(m_lineStarts, at)
                                          - m_lineStarts.begin());
    };
    const auto begin = static_cast<std::uint32_t>(part.data() - m_file->text.data());
    const auto end = begin + static_cast<std::uint32_t>(part.size());
    return {m_file, begin, end, lineAt(begin), lineAt(end)};
}

std::string_view typeOf(TSNode node)
{
    return ts_node_is_null(node) ? "" : ts_node_type(node);
}

TSNode fieldOf(TSNode node, std::string_view name)
{
    return ts_node_is_null(node) ? node
                                 : ts_node_child_by_field_name(
                                     node, name.data(), static_cast<std::uint32_t>(name.size()));
}

std::string_view sourceOf(Tokens tokens)
{
    return tokens.empty() ? std::string_view()
                          : std::string_view(tokens.front().text.begin(), tokens.back().text.end());
}

bool isAt(Tokens tokens, std::size_t at, std::string_view text)
{
    return at < tokens.size() && tokens[at].text == text;
}

std::size_t afterBrackets(Tokens tokens, std::size_t open)
{
    int depth = 0;
    for (auto at = open; at < tokens.size(); ++at) {
        depth += depthChange(tokens[at].text);
        if (depth <= 0)
            return at + 1;
    }
    return tokens.size();
}

std::vector<Tokens> partsOf(Tokens tokens, std::string_view separator)
{
    std::vector<Tokens> parts;
    std::size_t first = 0;
    for (std::size_t at = 0; at < tokens.size(); at = afterBrackets(tokens, at)) {
        if (tokens[at].text == separator) {
            parts.push_back(tokens.subspan(first, at - first));
            first = at + 1;
        }
    }
    parts.push_back(tokens.subspan(first));
    return parts;
}

} // namespace crosshatch::googletest
