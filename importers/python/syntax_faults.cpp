#include "importers/python/syntax_faults.h"

#include "importers/python/syntax.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <algorithm>
#include <set>

namespace crosshatch::python {
namespace {

/// What a comment in the first two lines names, in lower case.
std::string declaredEncoding(std::string_view text)
{
    for (int number = 0; number < 2; ++number) {
        const auto line = trimmed(text.substr(0, text.find('\n')));
        if (!line.empty() && !line.starts_with('#'))
            break;
        if (const auto at = std::min(line.find("coding:"), line.find("coding="));
            at != std::string_view::npos) {
            const auto words = split(line.substr(at + 7), " \t;:");
            return words.empty() ? "" : lowered(words.front());
        }
        text.remove_prefix(text.find('\n') + 1);
    }
    return "";
}

std::optional<SyntaxFault> faultOfBytes(std::string_view text)
{
    if (const auto at = text.find('\0'); at != std::string_view::npos)
        return faultAt(text, at, "a null byte");
    const auto encoding = declaredEncoding(text);
    const bool isAscii = encoding.ends_with("ascii");
    if (!isAscii && !encoding.empty() && !encoding.starts_with("utf"))
        return std::nullopt;
    for (std::size_t at = 0; at < text.size();) {
        const auto length = firstCodePoint(text.substr(at)).length;
        if (length == 0 || (isAscii && length > 1))
            return faultAt(text, at, "a character that the file's encoding lacks");
        at += length;
    }
    return std::nullopt;
}

/// Checks each node, and notes where the grammar sees strings and the starts of lines.
class FaultSearch {
public:
    explicit FaultSearch(std::string_view text) : m_text(text) {}

    void visit(const Node& node)
    {
        const auto holder = m_path.empty() ? "" : m_path.back()->type;
        m_path.push_back(&node);
        if (const char* what = fault ? nullptr : faultOfNode(m_path, m_text))
            fault = {node.line, what};
        if (node.type == "string")
            strings.emplace(node.begin, node.end());
        if (holder == "module" || holder == "block" || holder == "decorated_definition"
            || (node.type.ends_with("_clause") && holder.ends_with("_statement")
                && node.type != "with_clause"))
            statements.push_back(&node);
        for (const Node& child : node.children)
            visit(child);
        m_path.pop_back();
    }

    std::optional<SyntaxFault> fault;
    StringRanges strings;
    /// With decorators, and clauses such as `else`. In the order of the text.
    std::vector<const Node*> statements;

private:
    std::string_view m_text;
    std::vector<const Node*> m_path;
};

/// The grammar reads on past the end of a line where a statement is not complete.
std::optional<SyntaxFault> faultOfLines(std::string_view text, const FaultSearch& search)
{
    std::vector<std::uint32_t> lines;
    if (auto fault = findLogicalLines(text, search.strings, lines))
        return fault;
    std::set<std::uint32_t> statements;
    for (const Node* statement : search.statements) {
        statements.insert(statement->begin);
        if (!std::ranges::binary_search(lines, statement->begin)) {
            const auto before = trimmed(text.substr(0, statement->begin));
            const bool isSimple = !contains(statement->type, "def")
                                  && statement->type != "decorator" && !statement->child("body")
                                  && !statement->child("consequence");
            if (!isSimple
                || !(before.ends_with(';') || before.ends_with(':') || before.ends_with('\\')))
                return SyntaxFault{statement->line, "a statement that needs a line of its own"};
        }
    }
    for (const std::uint32_t start : lines) {
        if (!statements.contains(start))
            return faultAt(text, start, "a line break within a statement");
    }
    return std::nullopt;
}

/// Outside brackets the grammar knows a star only before a name. So `a, *[b]` is checked as
/// `a, *_+[b]`, which Python accepts in the same places.
std::string withStarsOnNames(std::string_view text)
{
    std::string respelled;
    for (std::size_t at = 0; at < text.size(); ++at) {
        respelled += text[at];
        if (text[at] != '*' || text.substr(at + 1, 1).find_first_of("([{") != 0)
            continue;
        const auto before = trimmed(text.substr(0, at));
        if (before.ends_with(',') || before.ends_with('=') || before.ends_with(" return"))
            respelled += "_+";
    }
    return respelled;
}

std::uint32_t lineOfError(const Node& node)
{
    if (node.type == "ERROR" || (node.text.empty() && node.type != "block"))
        return node.line;
    for (const Node& child : node.children) {
        if (const auto line = lineOfError(child))
            return line;
    }
    return 0;
}

} // namespace

std::optional<SyntaxFault> syntaxFaultIn(std::string_view text)
{
    if (auto fault = faultOfBytes(text))
        return fault;
    std::string respelled;
    Syntax syntax = parse(text);
    if (syntax.partial) {
        respelled = withStarsOnNames(text);
        text = respelled;
        syntax = parse(text);
    }
    if (syntax.partial)
        return SyntaxFault{lineOfError(syntax.root), "code that is not Python as we know it"};
    FaultSearch search(text);
    search.visit(syntax.root);
    return search.fault ? search.fault : faultOfLines(text, search);
}

} // namespace crosshatch::python
