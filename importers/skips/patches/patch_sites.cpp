#include "importers/skips/patches/patch_sites.h"

#include "importers/skips/module_sites.h"
#include "importers/skips/python/walk.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t longestFragment = 40;

/// What an excerpt most likely means by the names that it uses, when its file is not at hand.
constexpr std::string_view assumedImports =
    "import unittest, pytest, torch\nfrom unittest import *\n"
    "from torch.testing._internal.common_device_type import *\n";

bool mayStartSite(std::string_view code)
{
    return code.starts_with('@') || (!code.starts_with('#') && mayDeclareSites(code));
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
    }

    /// The sites that start on one changed line.
    std::vector<DeclaredSite> sitesAt(const PatchHunk& hunk, std::size_t index)
    {
        const PatchLine& first = hunk.lines[index];
        const python::Module& fragment = fragmentAt(hunk, index);
        if (!m_around)
            m_around = &m_project.adopt(m_path, std::string(assumedImports));
        const auto scope = std::make_shared<python::Scope>(
            python::Scope{&fragment, scopeOf(*m_around), &fragment.syntax.root, true});
        Ledger found;
        addDeclaredSites({&fragment.syntax.root, scope}, found);
        std::erase_if(found.sites, [&](const DeclaredSite& site) {
            return site.location.file != m_patch || site.location.line != first.line;
        });
        for (DeclaredSite& site : found.sites) {
            site.kind = first.sign == '+' ? "patch-adds" : "patch-removes";
            const auto owner = ownerOfLine(hunk, index);
            site.target = m_path + (owner.empty() ? "" : "::") + std::string(owner);
            site.group.clear();
            if (const auto line = m_upstreamLines.find(first.line); line != m_upstreamLines.end())
                site.upstream = line->second;
        }
        return std::move(found.sites);
    }

private:
    /// The statement, decorator or list item that starts there, made into a module of its own.
    const python::Module& fragmentAt(const PatchHunk& hunk, std::size_t index)
    {
        static const auto frame =
            std::make_shared<const SourceFile>(SourceFile{"", "[\n]\ndef test(): pass"});
        const std::string_view frameText = frame->text;
        const char sign = hunk.lines[index].sign;
        const auto code = trimmed(hunk.lines[index].text);
        const bool isItem = !startsStatement(code);
        auto splice = std::make_shared<SplicedText>();
        if (isItem)
            splice->addLine(frame, frameText.substr(0, 1), 1);
        int depth = 0;
        for (std::size_t at = index; at < std::min(hunk.lines.size(), index + longestFragment);
             ++at) {
            const PatchLine& line = hunk.lines[at];
            if (line.sign != sign && line.sign != ' ')
                continue;
            splice->addLine(m_patch, at == index ? code : line.text, line.line);
            depth += bracketsOpenedBy(line.text);
            if (depth <= 0)
                break;
        }
        // A hunk may end before the call does.
        static const auto closer = std::make_shared<const SourceFile>(SourceFile{"", ")"});
        for (; depth > 0; --depth)
            splice->addLine(closer, closer->text, 1);
        splice->addLine(frame, isItem ? frameText.substr(2, 1) : frameText.substr(4), 1);
        return m_project.adopt(m_path, splice->text(), splice);
    }

    python::Project& m_project;
    std::shared_ptr<const SourceFile> m_patch;
    std::string m_path;
    const python::Module* m_around = nullptr;
    std::map<std::uint32_t, Location> m_upstreamLines;
};

} // namespace

void addPatchSites(python::Project& project, const std::shared_ptr<const SourceFile>& patch,
                   Ledger& ledger)
{
    for (const PatchedPath& changes : readPatch(patch->text)) {
        FragmentReader reader(project, patch, changes);
        for (const PatchHunk& hunk : changes.hunks) {
            for (std::size_t at = 0; at < hunk.lines.size(); ++at) {
                if (hunk.lines[at].sign != ' ' && mayStartSite(trimmed(hunk.lines[at].text)))
                    std::ranges::move(reader.sitesAt(hunk, at), std::back_inserter(ledger.sites));
            }
        }
    }
}

} // namespace crosshatch
