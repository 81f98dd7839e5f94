#include "models/trial/changed_code.h"

#include "models/domain/text.h"
#include "models/suite/pattern.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

enum class LineUse : std::uint8_t { Shared, Import, Test, Site };

/// What each line of a file is part of.
class LineUses {
public:
    explicit LineUses(std::string_view text) : m_text(text)
    {
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (at == 0 || text[at - 1] == '\n')
                m_starts.push_back(at);
        }
        m_uses.resize(m_starts.size() + 1);
    }

    void mark(std::uint32_t first, std::uint32_t last, LineUse use)
    {
        for (auto line = first; line <= last && line < m_uses.size(); ++line)
            m_uses[line] = use;
    }

    void markSyntax(const python::Node& node)
    {
        const python::Node& inner = python::undecorated(node);
        if (python::isFunction(inner)) {
            if (inner.textOf("name").starts_with("test")) {
                mark(node.line, node.lastLine, LineUse::Test);
                m_tests.emplace_back(node.line, node.lastLine);
            }
        } else if (node.type.starts_with("import_")) {
            mark(node.line, node.lastLine, LineUse::Import);
        } else if (node.type == "module" || node.type == "block" || node.type == "if_statement"
                   || inner.type == "class_definition") {
            for (const python::Node& child : node.children)
                markSyntax(child);
        }
    }

    LineUse useOf(std::uint32_t line) const { return m_uses.at(line); }
    std::string_view textOf(std::uint32_t line) const
    {
        const auto rest = m_text.substr(m_starts.at(line - 1));
        return trimmed(rest.substr(0, rest.find('\n')));
    }
    std::pair<std::uint32_t, std::uint32_t> testAround(std::uint32_t line) const
    {
        return *std::ranges::lower_bound(m_tests, line, {},
                                         [](const auto& test) { return test.second; });
    }

private:
    std::string_view m_text;
    std::vector<std::size_t> m_starts;
    std::vector<LineUse> m_uses;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_tests;
};

} // namespace

bool ChangedCode::touches(const Location& test) const
{
    return std::ranges::any_of(
        tests, [&](const auto& one) { return one.first <= test.line && test.line <= one.second; });
}

ChangedCode changedCodeIn(const SourceTrees& trees, const std::string& path,
                          std::span<const std::uint32_t> lines, const std::stop_token& stop)
{
    // What a new entry brings along: a comment, or the brackets of its list.
    static const Pattern framing(R"(^(?:\w+\s*=\s*[(\[{][\s)\]},]*|[\s()\[\]{},]*)(?:#.*)?$)");
    static const Pattern skipWords("skip|xfail|expected_?failure", Pattern::Case::Blind);
    ChangedCode changed;
    const auto text = lines.empty() ? std::nullopt : trees.front()->read(path);
    if (!text)
        return changed;
    LineUses uses(*text);
    if (path.ends_with(".py"))
        uses.markSyntax(sourceReader().parse(*text));
    for (const DeclaredSite& site : sourceReader().scan(trees, 0, {path}, stop).sites) {
        if (site.location.file->path == path)
            uses.mark(site.location.line, site.location.lastLine, LineUse::Site);
    }
    const bool changesSites = std::ranges::any_of(
        lines, [&](std::uint32_t line) { return uses.useOf(line) == LineUse::Site; });
    for (const std::uint32_t line : lines) {
        const LineUse use = uses.useOf(line);
        const auto code = uses.textOf(line);
        if (use == LineUse::Site || code.empty() || code.starts_with('#')
            || (changesSites && (use == LineUse::Import || framing.isIn(code))))
            continue;
        changed.speaksOfSkips = changed.speaksOfSkips || skipWords.isIn(code);
        if (use != LineUse::Test)
            changed.isShared = true;
        else if (changed.tests.empty() || changed.tests.back().second < line)
            changed.tests.push_back(uses.testAround(line));
    }
    return changed;
}

} // namespace crosshatch
