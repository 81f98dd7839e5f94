#include "importers/skips/python/syntax.h"

#include "models/domain/error.h"

#include <tree_sitter/api.h>

#include <algorithm>

extern "C" const TSLanguage* tree_sitter_python();

namespace crosshatch::python {
namespace {

/// Everything that reads nodes recurses, so their depth is bounded here.
constexpr int deepestNesting = 400;

class Mirror {
public:
    Mirror(TSNode root, std::string_view text) : m_cursor(ts_tree_cursor_new(root)), m_text(text) {}
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    ~Mirror() { ts_tree_cursor_delete(&m_cursor); }

    bool wasCut() const { return m_cut; }

    Node copy(std::string_view role, int depth)
    {
        const TSNode source = ts_tree_cursor_current_node(&m_cursor);
        const auto begin = ts_node_start_byte(source);
        Node node{ts_node_type(source),
                  role,
                  m_text.substr(begin, ts_node_end_byte(source) - begin),
                  begin,
                  ts_node_start_point(source).row + 1,
                  ts_node_end_point(source).row + 1};
        if (depth == deepestNesting) {
            m_cut = true;
            node.type = "ERROR";
        } else if (ts_tree_cursor_goto_first_child(&m_cursor)) {
            node.children.reserve(ts_node_named_child_count(source));
            do {
                copyChild(node, depth + 1);
            } while (ts_tree_cursor_goto_next_sibling(&m_cursor));
            ts_tree_cursor_goto_parent(&m_cursor);
        }
        if (node.type != "parenthesized_expression" || node.children.size() != 1)
            return node;
        node.children[0].role = role;
        return std::move(node.children[0]);
    }

private:
    void copyChild(Node& parent, int depth)
    {
        const TSNode child = ts_tree_cursor_current_node(&m_cursor);
        const char* field = ts_tree_cursor_current_field_name(&m_cursor);
        const std::string_view role = field ? field : "";
        const std::string_view type = ts_node_type(child);
        if (type == "comment" || type == "line_continuation")
            return;
        if (ts_node_is_named(child) || role.starts_with("operator"))
            parent.children.push_back(copy(role, depth));
    }

    TSTreeCursor m_cursor;
    std::string_view m_text;
    bool m_cut = false;
};

} // namespace

const Node* Node::child(std::string_view childRole) const
{
    const auto found = std::ranges::find(children, childRole, &Node::role);
    return found == children.end() ? nullptr : &*found;
}

std::string_view Node::textOf(std::string_view childRole) const
{
    const Node* found = child(childRole);
    return found ? found->text : std::string_view();
}

Syntax parse(std::string_view text)
{
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    if (!ts_parser_set_language(parser.get(), tree_sitter_python()))
        throw Error("the installed tree-sitter library cannot load the Python grammar");
    const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
        ts_parser_parse_string(parser.get(), nullptr, text.data(),
                               static_cast<std::uint32_t>(text.size())),
        ts_tree_delete);
    const TSNode root = ts_tree_root_node(tree.get());
    Mirror mirror(root, text);
    Syntax syntax{mirror.copy("", 0)};
    syntax.partial = ts_node_has_error(root) || mirror.wasCut();
    return syntax;
}

Location locate(const Node& node, std::shared_ptr<const SourceFile> file)
{
    return {std::move(file), node.begin, node.end(), node.line, node.lastLine};
}

const Node& undecorated(const Node& statement)
{
    const Node* inner =
        statement.type == "decorated_definition" ? statement.child("definition") : nullptr;
    return inner ? *inner : statement;
}

std::vector<const Node*> decoratorsOf(const Node& statement)
{
    std::vector<const Node*> decorators;
    for (const Node& child : statement.children) {
        if (child.type == "decorator" && !child.children.empty())
            decorators.push_back(&child);
    }
    return decorators;
}

bool isFunction(const Node& node)
{
    return node.type == "function_definition" || node.type == "lambda";
}

bool isCollection(const Node& node)
{
    return node.type == "list" || node.type == "tuple" || node.type == "set"
           || node.type == "expression_list";
}

} // namespace crosshatch::python
