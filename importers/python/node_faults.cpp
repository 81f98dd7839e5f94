#include "importers/python/syntax_faults.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch::python {
namespace {

using Ancestry = std::vector<const Node*>;

bool hasChildOfType(const Node& node, std::string_view types)
{
    return std::ranges::any_of(node.children,
                               [&](const Node& child) { return isWordOf(types, child.type); });
}

/// Nodes do not show parentheses that only group.
bool standsInParentheses(const Node& node, const Node& parent, std::string_view file)
{
    std::size_t from = parent.begin + (isWordOf("argument_list tuple", parent.type) ? 1 : 0);
    if (&node != parent.children.data())
        from = std::prev(&node)->end();
    return from < node.begin && contains(file.substr(from, node.begin - from), "(");
}

const char* faultOfArguments(const Node& list)
{
    std::set<std::string_view> keywords;
    bool followsMapping = false;
    for (const Node& argument : list.children) {
        if (argument.type == "keyword_argument") {
            if (!keywords.insert(argument.textOf("name")).second)
                return "a keyword argument that is given twice";
        } else if (argument.type == "dictionary_splat") {
            followsMapping = true;
        } else if (followsMapping || (!keywords.empty() && !argument.text.starts_with('*'))) {
            return "a positional argument after a keyword argument";
        }
    }
    return nullptr;
}

const char* faultOfParameters(const Node& list)
{
    std::set<std::string_view> names;
    bool followsDefault = false;
    bool followsStar = false;
    for (const Node& parameter : list.children) {
        const bool isLast = &parameter == &list.children.back();
        const auto name = trimmed(parameter.text.substr(0, parameter.text.find_first_of(":=")));
        if (!names.insert(name.substr(std::min(name.find_first_not_of('*'), name.size()))).second)
            return "a parameter that is named twice";
        const bool isMapping = name.starts_with("**");
        const bool isLoneStar = name == "*" && (isLast || (&parameter)[1].text.starts_with('*'));
        if (isMapping ? !isLast : isLoneStar || (followsStar && name.starts_with('*')))
            return "parameters in the wrong order";
        followsStar = followsStar || name.starts_with('*');
        if (parameter.type.ends_with("default_parameter"))
            followsDefault = true;
        else if (followsDefault && !followsStar && name != "/")
            return "a parameter without a default after one that has one";
    }
    return nullptr;
}

std::string prefixOfString(const Node& string)
{
    return lowered(string.text.substr(0, string.text.find_first_of("'\"`")));
}

const char* faultOfEscape(std::string_view escape, bool isBytes)
{
    const std::size_t digits = escape[0] == 'x'   ? 2
                               : isBytes          ? 0
                               : escape[0] == 'u' ? 4
                               : escape[0] == 'U' ? 8
                                                  : 0;
    const bool isCut = escape.find_first_not_of("0123456789abcdefABCDEF", 1) <= digits;
    return isCut || (!isBytes && escape[0] == 'N' && !escape.starts_with("N{"))
               ? "a malformed escape in a string"
               : nullptr;
}

const char* faultOfString(const Node& string)
{
    const auto prefix = prefixOfString(string);
    const auto quoted = string.text.substr(prefix.size());
    if (quoted.starts_with('`') || (!prefix.empty() && !isWordOf("r u b f br rb fr rf", prefix)))
        return "a string of an unknown kind";
    const bool isLong = quoted.starts_with(R"(""")") || quoted.starts_with("'''");
    const bool isBytes = contains(prefix, "b");
    for (const Node& part : string.children) {
        const auto text = part.type == "string_content" ? part.text : "";
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!isLong && text[at] == '\n')
                return "a line break in a string";
            if (isBytes && static_cast<unsigned char>(text[at]) > 0x7f)
                return "bytes that are not ASCII";
            if (text[at] != '\\')
                continue;
            const auto escape = string.text.substr(part.begin - string.begin + ++at);
            if (const char* what = contains(prefix, "r") ? nullptr : faultOfEscape(escape, isBytes))
                return what;
            at += escape.starts_with("\r\n") ? 1 : 0;
        }
    }
    return nullptr;
}

const char* faultOfStar(const Ancestry& path, std::string_view file)
{
    // The grammar may read `*a + b` as `(*a) + b`.
    auto item = path.end() - 1;
    while (item[-1]->begin == (*item)->begin
           && isWordOf("binary_operator boolean_operator comparison_operator "
                       "conditional_expression attribute call subscript",
                       item[-1]->type))
        --item;
    const Node& holder = *item[-1];
    const bool isAmongItems =
        isWordOf("list set tuple argument_list expression_list subscript type", holder.type)
        || (holder.type == "expression_statement"
            && (holder.children.size() > 1 || holder.text.ends_with(',')));
    const bool isLoneInTuple = holder.type == "tuple" && holder.children.size() == 1
                               && !contains(holder.text.substr((*item)->end() - holder.begin), ",");
    return isAmongItems && !isLoneInTuple && !standsInParentheses(**item, holder, file)
               ? nullptr
               : "a starred value where none may stand";
}

const char* faultOfFutureImport(const Ancestry& path)
{
    const auto& statements = path.front()->children;
    for (const Node& statement : statements) {
        if (&statement == path.back())
            return nullptr;
        const bool isDocstring = &statement == statements.data()
                                 && hasChildOfType(statement, "string concatenated_string");
        if (!isDocstring && statement.type != "future_import_statement")
            break;
    }
    return "an import from __future__ that is not at the top";
}

/// The nearest function, class or, if they count, loop around the node.
std::string_view typeOfEnclosing(const Ancestry& path, bool countsLoops)
{
    for (auto node = path.rbegin() + 1; node != path.rend(); ++node) {
        const auto type = (*node)->type;
        if (node[-1]->role == "body"
            && (isWordOf("function_definition lambda class_definition", type)
                || (countsLoops && isWordOf("for_statement while_statement", type))))
            return type;
    }
    return "module";
}

const char* faultOfPlace(const Ancestry& path, std::string_view file)
{
    const Node& node = *path.back();
    const Node& parent = *path.end()[-2];
    const auto type = node.type;
    if (type == "list_splat")
        return faultOfStar(path, file);
    if (type == "future_import_statement")
        return faultOfFutureImport(path);
    if (isWordOf("return_statement yield await", type)
        && !isWordOf("function_definition lambda", typeOfEnclosing(path, false)))
        return "code that may stand only in a function";
    if (isWordOf("break_statement continue_statement", type)
        && !typeOfEnclosing(path, true).ends_with("statement"))
        return "code that may stand only in a loop";
    if (type == "as_pattern"
        && !isWordOf("with_item except_clause except_group_clause case_pattern tuple", parent.type))
        return "an `as` where none may stand";
    const bool needsParentheses =
        type == "named_expression"
            ? isWordOf("expression_statement assignment keyword_argument return_statement pair "
                       "default_parameter assert_statement",
                       parent.type)
            : type == "lambda" && parent.type.ends_with("operator");
    return needsParentheses && !standsInParentheses(node, parent, file)
               ? "an expression that needs parentheses"
               : nullptr;
}

} // namespace

const char* faultOfNode(const std::vector<const Node*>& path, std::string_view file)
{
    const Node& node = *path.back();
    const auto type = node.type;
    if (type == "identifier") {
        // The grammar takes a keyword for a name wherever no keyword fits.
        return isWordOf("False None True and as assert async await break class continue def del "
                        "elif else except finally for from global if import in is lambda nonlocal "
                        "not or pass raise return try while with yield",
                        node.text)
                   ? "a keyword in the place of a name"
                   : nullptr;
    }
    if (type == "argument_list")
        return faultOfArguments(node);
    if (type == "parameters" || type == "lambda_parameters")
        return faultOfParameters(node);
    if (type == "string")
        return faultOfString(node);
    if (type == "concatenated_string") {
        const auto isBytes = [](const Node& part) { return contains(prefixOfString(part), "b"); };
        return std::ranges::all_of(node.children, isBytes)
                       || std::ranges::none_of(node.children, isBytes)
                   ? nullptr
                   : "bytes joined to a string";
    }
    if (type == "integer") {
        const auto other = node.text.find_first_not_of("0_");
        return toLower(node.text.back()) == 'l'
                       || (other > 0 && other < node.text.size() && isDigit(node.text[other])
                           && toLower(node.text.back()) != 'j')
                   ? "a malformed number"
                   : nullptr;
    }
    if (type == "try_statement"
        && !hasChildOfType(node, hasChildOfType(node, "else_clause")
                                     ? "except_clause except_group_clause"
                                     : "except_clause except_group_clause finally_clause"))
        return "a `try` without `except` or `finally`";
    if (type.ends_with("statement") && contains(type, "import") && node.text.ends_with(','))
        return "an import that ends in a comma";
    if (type == "for_in_clause" && std::ranges::count(node.children, "right", &Node::role) > 1)
        return "a generator that needs parentheses";
    if (type == "exec_statement" || type == "<>"
        || (type == "print_statement" && !hasChildOfType(node, "chevron")))
        return "Python 2";
    return path.size() > 1 ? faultOfPlace(path, file) : nullptr;
}

} // namespace crosshatch::python
