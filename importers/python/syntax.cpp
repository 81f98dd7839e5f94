#include "importers/python/syntax.h"

#include "importers/python/excerpt.h"
#include "importers/python/parser_memory.h"
#include "models/domain/error.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <utility>

extern "C" const TSLanguage* tree_sitter_python();

namespace crosshatch::python {
namespace {

/// Everything that reads nodes recurses, so their depth is bounded here.
constexpr int deepestNesting = 400;

/// The grammar may read `*a.b` as `(*a).b`.
Node withStarOutside(Node node)
{
    Node star = std::move(node.children[0]);
    if (star.children.empty()) {
        node.children[0] = std::move(star);
        return node;
    }
    node.children[0] = std::move(star.children[0]);
    node.children[0].role = star.role;
    star.role = std::exchange(node.role, {});
    star.text = node.text;
    star.lastLine = node.lastLine;
    node.text.remove_prefix(node.children[0].begin - node.begin);
    node.begin = node.children[0].begin;
    star.children[0] = std::move(node);
    return star;
}

Node parseDeferred(const Node& node);

class Mirror {
public:
    Mirror(TSNode root, const Excerpt& excerpt)
        : m_cursor(ts_tree_cursor_new(root)), m_excerpt(excerpt)
    {
    }
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    ~Mirror() { ts_tree_cursor_delete(&m_cursor); }

    bool wasCut() const { return m_cut; }

    Node copy(TSNode source, std::string_view type, std::string_view role, int depth)
    {
        Node node = placed(source);
        node.type = type;
        node.role = role;
        if (depth == deepestNesting) {
            m_cut = true;
            node.type = "ERROR";
        } else if (type == "block"
                   && std::ranges::binary_search(m_excerpt.standIns, ts_node_start_byte(source))) {
            node.deferred = std::make_unique<DeferredBody>();
            node.deferred->parse = parseDeferred;
        } else if (ts_tree_cursor_goto_first_child(&m_cursor)) {
            node.children.reserve(ts_node_named_child_count(source));
            do {
                copyChild(node, depth + 1);
            } while (ts_tree_cursor_goto_next_sibling(&m_cursor));
            ts_tree_cursor_goto_parent(&m_cursor);
        }
        if (node.children.size() > 1 && node.children[0].type == "list_splat"
            && (type == "attribute" || type == "call" || type == "subscript"))
            return withStarOutside(std::move(node));
        if (node.type != "parenthesized_expression" || node.children.size() != 1)
            return node;
        node.children[0].role = role;
        return std::move(node.children[0]);
    }

private:
    Node placed(TSNode source) const
    {
        const auto from = ts_node_start_byte(source);
        const auto to = ts_node_end_byte(source);
        const auto& first = m_excerpt.shiftAt(from);
        const auto& last = m_excerpt.shiftAt(to);
        const auto begin = std::max<std::int64_t>(from + first.bytes, 0);
        Node node;
        node.text = {m_excerpt.file + begin,
                     static_cast<std::size_t>(std::max(to + last.bytes, begin) - begin)};
        node.begin = static_cast<std::uint32_t>(begin);
        node.line = static_cast<std::uint32_t>(ts_node_start_point(source).row + first.lines);
        node.lastLine = static_cast<std::uint32_t>(ts_node_end_point(source).row + last.lines);
        return node;
    }

    void copyChild(Node& parent, int depth)
    {
        const TSNode child = ts_tree_cursor_current_node(&m_cursor);
        const bool named = ts_node_is_named(child);
        if (!named && !parent.type.ends_with("operator") && parent.type != "augmented_assignment")
            return;
        const char* field = ts_tree_cursor_current_field_name(&m_cursor);
        const std::string_view role = field ? field : "";
        const std::string_view type = ts_node_type(child);
        if (named ? type != "comment" && type != "line_continuation" : role.starts_with("operator"))
            parent.children.push_back(copy(child, type, role, depth));
    }

    TSTreeCursor m_cursor;
    const Excerpt& m_excerpt;
    bool m_cut = false;
};

Node parseDeferred(const Node& node)
{
    const std::string_view upToEnd(node.text.data() - node.begin, node.end());
    const auto lineStart = upToEnd.substr(0, node.begin).find_last_of("\r\n") + 1;
    const std::string header = "if 1:\n";
    const auto shift = static_cast<std::int64_t>(lineStart) - std::ssize(header);
    Syntax syntax = parseExcerpt({upToEnd.data(),
                                  header + withNewlines(upToEnd.substr(lineStart)),
                                  {{0, shift, node.line - 1}}});
    Node body{node.type, node.role, node.text, node.begin, node.line, node.lastLine};
    if (!syntax.root.children.empty()) {
        auto& parts = syntax.root.children[0].children;
        if (const auto block = std::ranges::find(parts, "consequence", &Node::role);
            block != parts.end())
            body.children = std::move(block->children);
    }
    return body;
}

} // namespace

std::string withNewlines(std::string_view text)
{
    std::string copy(text);
    for (auto at = copy.find('\r'); at != std::string::npos; at = copy.find('\r', at + 1)) {
        if (copy[at + 1] != '\n')
            copy[at] = '\n';
    }
    return copy;
}

Syntax parseExcerpt(const Excerpt& excerpt)
{
    const ParserMemory memory;
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    if (!ts_parser_set_language(parser.get(), tree_sitter_python()))
        throw Error("the installed tree-sitter library cannot load the Python grammar");
    const auto release = [&](TSTree* done) {
        if (memory.hasOverflowed())
            ts_tree_delete(done);
    };
    const std::unique_ptr<TSTree, decltype(release)> tree(
        ts_parser_parse_string(parser.get(), nullptr, excerpt.text.data(),
                               static_cast<std::uint32_t>(excerpt.text.size())),
        release);
    const TSNode root = ts_tree_root_node(tree.get());
    Mirror mirror(root, excerpt);
    Syntax syntax{mirror.copy(root, ts_node_type(root), "", 0)};
    syntax.partial = ts_node_has_error(root) || mirror.wasCut();
    return syntax;
}

} // namespace crosshatch::python
