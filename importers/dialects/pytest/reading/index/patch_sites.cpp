#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/hunk_blocks.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t longestFragment = 40;

std::string assumedImports()
{
    // A later import hides an earlier one.
    std::string imports;
    for (const PythonMechanisms* own : partsOfDialects<&Dialect::mechanisms>())
        imports.insert(0, own->assumedImports);
    return imports;
}

bool mayStartSite(std::string_view code)
{
    return code.starts_with('@') || (!code.starts_with('#') && mayDeclareSites(code));
}

/// The line to read a changed one from, as `reason=…` means nothing without its call.
std::optional<std::size_t> startOfSiteAt(const PatchHunk& hunk, std::size_t index)
{
    const auto code = trimmed(hunk.lines[index].text);
    if (hunk.lines[index].sign == ' ' || code.empty())
        return std::nullopt;
    if (mayStartSite(code))
        return index;
    const std::size_t call = callOfLine(hunk, index);
    if (call != index && mayStartSite(trimmed(hunk.lines[call].text)))
        return call;
    return std::nullopt;
}

/// Whether a line is more than an expression, which could be an item of a collection.
bool startsStatement(std::string_view code)
{
    const auto word = code.substr(0, code.find_first_of(" ("));
    return code.starts_with('@') || word == "raise" || word == "if" || word == "return"
           || code.substr(word.size()).starts_with(" = ");
}

int bracketsOpenedBy(std::string_view code)
{
    int depth = 0;
    char quote = 0;
    for (std::size_t at = 0; at < code.size() && (quote || code[at] != '#'); ++at) {
        const char c = code[at];
        if (c == '\\')
            ++at;
        else if (c == quote || (!quote && (c == '"' || c == '\'')))
            quote = quote ? '\0' : c;
        else if (!quote)
            depth += int{c == '(' || c == '[' || c == '{'} - int{c == ')' || c == ']' || c == '}'};
    }
    return depth;
}

/// A line that is in no file, and only makes a fragment whole.
void addFrameLine(SplicedText& splice, const char* text)
{
    const auto file = std::make_shared<const SourceFile>(SourceFile{"", text});
    splice.addLine(file, file->text, 1);
}

class FragmentReader {
public:
    FragmentReader(python::Project& project, std::shared_ptr<const SourceFile> patch,
                   const PatchedPath& changes)
        : m_project(project), m_patch(std::move(patch)), m_path(changes.path)
    {
        for (std::size_t tree = 1; !m_around && tree < project.trees().size(); ++tree) {
            const auto upstream = project.read(tree, m_path);
            m_around = upstream ? project.load(tree, m_path) : nullptr;
            if (auto laid = upstream ? layPatch(m_patch, changes, upstream) : std::nullopt)
                m_upstreamLines.insert(laid->upstreamLines.begin(), laid->upstreamLines.end());
        }
        m_hasUpstream = m_around != nullptr;
    }

    /// The sites that start on one changed line.
    std::vector<DeclaredSite> sitesAt(const PatchHunk& hunk, std::size_t index)
    {
        const PatchLine& first = hunk.lines[index];
        const auto start = startOfSiteAt(hunk, index);
        if (!start)
            return {};
        const python::Module& fragment = fragmentAt(hunk, *start, first);
        if (!m_around)
            m_around = &m_project.adopt(m_path, assumedImports());
        const auto scope = std::make_shared<python::Scope>(
            python::Scope{&fragment, scopeOf(*m_around), &fragment.syntax.root, true});
        Ledger found;
        addDeclaredSites({&fragment.syntax.root, scope}, found);
        std::erase_if(found.sites, [&](const DeclaredSite& site) {
            return site.location.file != m_patch || site.location.line != first.line;
        });
        // A statement of the module is in no test, but may be given one.
        const auto code = hunk.lines[*start].text;
        const bool namesItsTarget = !code.starts_with('@') && !isSpace(code.front());
        for (DeclaredSite& site : found.sites) {
            site.kind = first.sign == '+' ? "patch-adds" : "patch-removes";
            const auto owner = namesItsTarget ? site.target : std::string(ownerOfLine(hunk, index));
            site.target = m_path + (owner.empty() ? "" : "::") + owner;
            site.group.clear();
            if (const auto line = m_upstreamLines.find(first.line); line != m_upstreamLines.end())
                site.upstream = line->second;
        }
        return std::move(found.sites);
    }

private:
    /// The statement, decorator or list item that starts there, made into a module of its own.
    const python::Module& fragmentAt(const PatchHunk& hunk, std::size_t index,
                                     const PatchLine& changed)
    {
        const auto code = trimmed(hunk.lines[index].text);
        const bool isItem = !startsStatement(code) && !standsInBlock(hunk, index);
        const std::size_t start = code.starts_with('@') ? index : guardOfLine(hunk, index);
        auto splice = std::make_shared<SplicedText>();
        const bool isBareSkip = code.starts_with("skip(") || code.starts_with("{skip(");
        for (const PythonMechanisms* own : partsOfDialects<&Dialect::mechanisms>()) {
            if (isItem && isBareSkip && !m_hasUpstream && own->importOfSkipEntry)
                addFrameLine(*splice, own->importOfSkipEntry);
        }
        if (isItem)
            addFrameLine(*splice, "[");
        else if (start != index && isSpace(hunk.lines[start].text.front()))
            addFrameLine(*splice, "def test(self, device, dtype):");
        int depth = 0;
        for (std::size_t at = start; at < std::min(hunk.lines.size(), index + longestFragment);
             ++at) {
            const PatchLine& line = hunk.lines[at];
            if (!isBeside(line, changed))
                continue;
            splice->addLine(m_patch, at == index && start == index ? code : line.text, line.line);
            depth += at < index ? 0 : bracketsOpenedBy(line.text);
            if (at >= index && depth <= 0)
                break;
        }
        // A hunk may end before the call does.
        for (; depth > 0; --depth)
            addFrameLine(*splice, ")");
        addFrameLine(*splice, isItem ? "]" : "def test(): pass");
        return m_project.adopt(m_path, splice->text(), splice);
    }

    python::Project& m_project;
    std::shared_ptr<const SourceFile> m_patch;
    std::string m_path;
    const python::Module* m_around = nullptr;
    bool m_hasUpstream = false;
    std::map<std::uint32_t, Location> m_upstreamLines;
};

} // namespace

void addPatchSites(python::Project& project, const std::shared_ptr<const SourceFile>& patch,
                   Ledger& ledger)
{
    for (const PatchedPath& changes : readPatch(patch->text)) {
        FragmentReader reader(project, patch, changes);
        for (const PatchHunk& hunk : changes.hunks) {
            for (std::size_t at = 0; at < hunk.lines.size(); ++at)
                std::ranges::move(reader.sitesAt(hunk, at), std::back_inserter(ledger.sites));
        }
    }
}

} // namespace crosshatch
