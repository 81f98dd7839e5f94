#include "models/trial/diff_reach.h"

#include "models/domain/text.h"
#include "models/suite/edited_tree.h"
#include "models/suite/source_reader.h"
#include "models/triage/causes/recorded_causes.h"
#include "models/trial/changed_code.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace crosshatch {
namespace {

/// A site's file and code, the result that it gives, and how surely it applies.
using SiteOfCell = std::tuple<std::string_view, std::string_view, Outcome, Truth>;

Outcome resultUnder(const SkipSite& site)
{
    if (site.gate.effect == Effect::Omit)
        return Outcome::Absent;
    return site.gate.effect == Effect::Skip || site.kind.is(SiteTrait::File) ? Outcome::Skip
                                                                             : Outcome::XFail;
}

std::multiset<SiteOfCell> sitesOfCell(const Trace& trace)
{
    std::multiset<SiteOfCell> sites;
    for (const auto& [site, applies] : sitesOf(trace))
        sites.emplace(site->location.file->path, site->location.text(), resultUnder(*site),
                      applies);
    return sites;
}

bool configuresItsFolder(std::string_view path)
{
    return isWordOf("conftest.py __init__.py pytest.ini pyproject.toml setup.cfg tox.ini",
                    afterLast(path, '/'));
}

/// Whether a test file may run the code of another file.
bool mayUseFile(const SourceFile& tests, const std::string& path)
{
    const auto name = afterLast(path, '/');
    if (configuresItsFolder(path)
        && tests.path.starts_with(path.substr(0, path.size() - name.size())))
        return true;
    const auto module = name == "__init__.py"   ? afterLast(beforeLast(path, '/'), '/')
                        : name.ends_with(".py") ? beforeLast(name, '.')
                                                : name;
    return tests.path == path || contains(tests.text, module);
}

class ReachFinder {
public:
    ReachFinder(const Matrix& matrix, SuiteSources& sources, std::span<const AppliedFile> files,
                const std::stop_token& stop)
        : m_matrix(matrix), m_before(sources.index()), m_stop(stop)
    {
        SourceTrees edited = sources.trees();
        EditedTree::Texts texts;
        for (const AppliedFile& file : files)
            texts.emplace(file.path, file.after);
        edited.front() = std::make_shared<EditedTree>(edited.front(), std::move(texts));
        m_after = sourceReader().index(edited);
        std::set<std::string> testFiles;
        for (const NameForm& nameForm : matrix.head().texts.nameForms) {
            if (const auto file = useOf(nameForm.file).source)
                testFiles.insert(file->path);
        }
        for (const AppliedFile& file : files) {
            auto& [removed, added] = m_code[file.path];
            removed = changedCodeIn(sources.trees(), file.path, file.removedLines, stop);
            added = changedCodeIn(edited, file.path, file.addedLines, stop);
            m_reach.maySkipUnread = m_reach.maySkipUnread || added.speaksOfSkips;
            const bool isShared = removed.isShared || added.isShared;
            const bool holdsTests = testFiles.contains(file.path);
            for (auto& [reported, use] : m_uses) {
                const bool uses = use.source && mayUseFile(*use.source, file.path);
                use.needsTracing = use.needsTracing || uses || !holdsTests;
                use.runsSharedCode = use.runsSharedCode || (uses && isShared);
            }
            if (isShared && !holdsTests && !configuresItsFolder(file.path))
                m_reach.warnings.push_back(
                    {file.path, "which tests run this cannot be read; the trial takes the files "
                                "that name it, and --sample takes more"});
        }
    }

    void add(CellAddress at)
    {
        const FileUse& use = useOf(m_matrix.nameForm(at)->file);
        if (!use.source || !use.needsTracing)
            return;
        const Trace before = traceCell(m_before, m_matrix, at, m_stop);
        const Trace after = traceCell(*m_after, m_matrix, at, m_stop);
        const bool isLost = !before.test || !after.test;
        CellEdit edit{.changesCode = use.runsSharedCode
                                     || (isLost && m_code.contains(use.source->path))
                                     || isTouched(before, &FileChange::first)
                                     || isTouched(after, &FileChange::second)};
        auto old = sitesOfCell(before);
        for (const SiteOfCell& site : sitesOfCell(after)) {
            if (old.extract(site))
                continue;
            if (std::ranges::count(edit.silencedAs, std::get<Outcome>(site)) == 0)
                edit.silencedAs.push_back(std::get<Outcome>(site));
            edit.isSurelySilenced = edit.isSurelySilenced || std::get<Truth>(site) == Truth::Yes;
        }
        edit.losesSite = !old.empty();
        if (edit.changesCode || edit.losesSite || !edit.silencedAs.empty())
            m_reach.cells.emplace(at, std::move(edit));
    }

    DiffReach take() { return std::move(m_reach); }

private:
    /// Before and after.
    using FileChange = std::pair<ChangedCode, ChangedCode>;

    struct FileUse {
        std::shared_ptr<const SourceFile> source;
        bool needsTracing = false;
        bool runsSharedCode = false;
    };

    const FileUse& useOf(const std::string& reportedFile)
    {
        const auto [entry, isNew] = m_uses.try_emplace(reportedFile);
        if (isNew)
            entry->second.source = m_before.findFile(reportedFile);
        return entry->second;
    }

    bool isTouched(const Trace& trace, ChangedCode FileChange::*side) const
    {
        if (!trace.test)
            return false;
        const Location& code = trace.test->function->location;
        const auto change = m_code.find(code.file->path);
        return change != m_code.end() && (change->second.*side).touches(code);
    }

    const Matrix& m_matrix;
    TestIndex& m_before;
    std::unique_ptr<TestIndex> m_after;
    std::stop_token m_stop;
    std::map<std::string, FileChange> m_code;
    std::map<std::string, FileUse> m_uses;
    DiffReach m_reach;
};

} // namespace

DiffReach reachOfDiff(const Matrix& matrix, const std::vector<bool>& wantedColumns,
                      SuiteSources& sources, std::span<const AppliedFile> files,
                      const std::stop_token& stop)
{
    ReachFinder finder(matrix, sources, files, stop);
    const auto isWanted = [&](CellAddress at) {
        return wantedColumns[at.column] && matrix.after(at);
    };
    for (const CellAddress at : matrix.resultsWhere(isWanted))
        finder.add(at);
    return finder.take();
}

} // namespace crosshatch
