#include "models/patch/actions/reach.h"

#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/edited_tree.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Finds any of many clues in a row's label, which names no device.
class ClueSet {
public:
    explicit ClueSet(std::span<const Draft* const> drafts)
    {
        std::set<std::string> all;
        for (const Draft* draft : drafts) {
            for (const std::string& clue : draft->clues) {
                const auto lower = lowered(clue);
                const auto words = split(lower, "_");
                const auto device = std::ranges::find_if(words, isKnownBackend);
                const std::size_t size =
                    device == words.end()
                        ? lower.size()
                        : std::max<std::ptrdiff_t>(device->data() - lower.data() - 1, 0);
                all.insert(lower.substr(0, size));
            }
        }
        for (const std::string& clue : all) {
            if (m_clues.empty() || !clue.starts_with(m_clues.back()))
                m_clues.push_back(clue);
        }
    }

    bool isIn(std::string_view text) const
    {
        const auto lower = m_clues.empty() ? "" : lowered(text);
        for (std::string_view rest = lower; !rest.empty(); rest.remove_prefix(1)) {
            const auto next = std::upper_bound(m_clues.begin(), m_clues.end(), rest, std::less());
            if (next != m_clues.begin() && rest.starts_with(*std::prev(next)))
                return true;
        }
        return false;
    }

private:
    /// Sorted, and none starts with another.
    std::vector<std::string> m_clues;
};

bool mayUseEdits(PatchContext& context, const std::string& reportedFile,
                 std::span<const EditedFile> files)
{
    // Any test of such a language may reach any of its sources, and is quickly traced.
    if (!reportedFile.ends_with(".py") && std::ranges::any_of(files, [](const EditedFile& edited) {
            return otherLanguageOf(edited.original->path)
                   || isListOfOtherLanguage(edited.original->path);
        }))
        return true;
    // Looking in the usual places first spares most files a parse.
    const bool isPlain = reportedFile.ends_with(".py") && !reportedFile.starts_with('/')
                         && !contains(reportedFile, "..");
    std::optional<std::string> text;
    for (const auto& tree : isPlain ? context.trees : SourceTrees()) {
        for (const std::string& root : runnerFolders())
            text = text ? text : tree->read(root + reportedFile);
    }
    if (const auto file = text ? nullptr : context.index->findFile(reportedFile))
        text = file->text;
    return text && std::ranges::any_of(files, [&](const EditedFile& edited) {
               const auto& path = edited.original->path;
               const auto stem = moduleStem(path);
               return path.ends_with(".py")
                      && (stem == moduleStem(reportedFile) || stem == "conftest"
                          || contains(*text, stem));
           });
}

/// The recorder may have seen an edited file act on a test that reading would never link to it.
void addRecordedTests(const Matrix& matrix, std::span<const EditedFile> files,
                      std::vector<bool>& tests)
{
    const auto wasActedOn = [&](CellAddress at) {
        const auto recorded =
            hasCause(matrix.after(at).outcome) ? matrix.recordedAt(at) : std::nullopt;
        return recorded && std::ranges::any_of(files, [&](const EditedFile& file) {
                   return contains(recorded->causes, afterLast(file.original->path, '/'));
               });
    };
    for (const CellAddress at : matrix.resultsWhere(wasActedOn))
        tests[raw(matrix.rows()[at.row].test)] = true;
}

/// The stored results and unseen cases that are worth reading again.
std::vector<StoredCell> casesInReach(PatchContext& context, std::span<const Draft* const> drafts,
                                     std::span<const EditedFile> files,
                                     const std::set<CellAddress>& cells,
                                     std::span<const StoredCell> unseen)
{
    const Matrix& matrix = context.matrix;
    const TestCatalog& catalog = matrix.catalog();
    const ClueSet clues(drafts);
    std::map<std::string_view, bool> byFile;
    for (const CellAddress at : cells) {
        byFile[catalog.group(matrix.groupOf(at.row)).file] = true;
        if (const NameForm* reported = matrix.nameForm(at))
            byFile[reported->file] = true;
    }
    const auto isInReach = [&](std::string_view file, std::string_view className) {
        throwIfStopped(context.stop);
        const auto [known, isNew] = byFile.try_emplace(file);
        if (isNew)
            known->second = mayUseEdits(context, std::string(file), files);
        return known->second || clues.isIn(file) || clues.isIn(className);
    };
    std::vector<bool> groups;
    for (std::uint32_t id = 0; id < catalog.groups().size(); ++id) {
        const TestGroup group = catalog.group(GroupId{id});
        groups.push_back(isInReach(group.file, group.className));
    }
    std::vector<bool> tests;
    for (std::uint32_t id = 0; id < catalog.tests().size(); ++id)
        tests.push_back(groups[raw(catalog.groupOf(TestId{id}))]
                        || clues.isIn(catalog.name(TestId{id})));
    addRecordedTests(matrix, files, tests);

    auto all = context.storedCells.of(tests, context.stop);
    // A cell that a list leaves out has no result in either run.
    for (const CellAddress at : cells) {
        if (!matrix.after(at) && !matrix.before(at))
            all.push_back({&matrix, at});
    }
    std::ranges::copy_if(unseen, std::back_inserter(all), [&](const StoredCell& one) {
        const NameForm& nameForm = one.unseen->nameForm;
        return isInReach(nameForm.file, nameForm.className) || clues.isIn(one.unseen->name);
    });
    return all;
}

SourceTrees withEdits(SourceTrees trees, std::span<const EditedFile> files)
{
    EditedTree::Texts texts;
    for (const EditedFile& file : files)
        texts.emplace(file.original->path,
                      file.fate == FileFate::Deleted ? std::nullopt : std::optional(file.text));
    trees.front() = std::make_shared<EditedTree>(trees.front(), std::move(texts));
    return trees;
}

/// Which drafts touch a site, in the sources as they are or as they will be.
class SiteOwners {
public:
    SiteOwners(std::span<const EditedFile> files, bool inEditedText)
        : m_files(files), m_inEditedText(inEditedText)
    {
    }

    const std::set<std::size_t>& of(const Location& site)
    {
        const auto [known, isNew] = m_known.try_emplace({site.file.get(), site.begin, site.end});
        const EditedFile* file =
            isNew && site.file->inRepository ? editedAt(m_files, site.file->path) : nullptr;
        if (!file)
            return known->second;
        // The spans are in order, so those at the site are found by halving.
        const auto& ends = endsSoFar(*file);
        const bool isMarker = site.begin == site.end;
        const auto first = isMarker ? ends.begin() : std::ranges::upper_bound(ends, site.begin);
        for (const auto& span :
             std::span(file->spans).subspan(static_cast<std::size_t>(first - ends.begin()))) {
            const auto [begin, end] = rangeOf(span);
            if (begin >= site.end && !isMarker)
                break;
            if (span.owner && (site.begin < end || isMarker))
                known->second.insert(*span.owner);
        }
        return known->second;
    }

private:
    std::pair<std::uint32_t, std::uint32_t> rangeOf(const EditedFile::Span& span) const
    {
        return m_inEditedText ? std::pair(span.begin, span.end)
                              : std::pair(span.oldBegin, span.oldEnd);
    }

    /// For each span, the furthest end of it and those before it.
    const std::vector<std::uint32_t>& endsSoFar(const EditedFile& file)
    {
        auto& ends = m_ends[&file];
        for (std::size_t at = ends.size(); at < file.spans.size(); ++at)
            ends.push_back(std::max(rangeOf(file.spans[at]).second, at == 0 ? 0 : ends.back()));
        return ends;
    }

    std::map<const EditedFile*, std::vector<std::uint32_t>> m_ends;
    std::span<const EditedFile> m_files;
    bool m_inEditedText;
    std::map<std::tuple<const SourceFile*, std::uint32_t, std::uint32_t>, std::set<std::size_t>>
        m_known;
};

} // namespace

bool isListEntry(const Trace& trace, const SkipSite* site)
{
    return std::ranges::count(trace.test ? trace.test->listed : trace.listed, site,
                              &ApplicableSite::site)
           > 0;
}

Trace traceStored(TestIndex& index, const StoredCell& cell, const std::stop_token& stop)
{
    if (const UnseenCase* unseen = cell.unseen)
        return traceTest(index, {&unseen->nameForm, unseen->name}, unseen->column, stop);
    return traceCell(index, *cell.matrix, cell.at, stop);
}

std::vector<Reach> reachOfDrafts(PatchContext& context, std::span<const Draft* const> drafts,
                                 const std::set<CellAddress>& cells,
                                 std::span<const StoredCell> unseen)
{
    std::vector<Reach> reaches(drafts.size());
    if (drafts.empty())
        return reaches;
    const auto files = context.write(drafts, Listings::Apart);
    const auto edited = sourceReader().index(withEdits(context.trees, files));

    SiteOwners before(files, false);
    SiteOwners after(files, true);
    const auto all = casesInReach(context, drafts, files, cells, unseen);
    std::vector<Reach> formerly(drafts.size());
    const auto readBefore = [&] {
        for (const StoredCell& cell : all) {
            const Trace old = cell.unseen ? traceStored(*context.index, cell, context.stop)
                                          : traceRecordedCell(*context.index, *cell.matrix, cell.at,
                                                              context.stop);
            for (const auto& [site, applies] : sitesOf(old)) {
                for (const std::size_t owner : before.of(site->location))
                    formerly[owner][cell].before = std::max(formerly[owner][cell].before, applies);
            }
        }
    };
    // From the other end, so that neither waits for a file that the other is parsing.
    const auto readAfter = [&] {
        for (const StoredCell& cell : std::ranges::subrange(all.rbegin(), all.rend())) {
            const Trace fresh = traceStored(*edited, cell, context.stop);
            for (const auto& [site, applies] : sitesOf(fresh)) {
                for (const std::size_t owner : after.of(site->location)) {
                    if (Coverage& coverage = reaches[owner][cell]; applies > coverage.after)
                        coverage = {Truth::No, applies, site->gate.effect, site->gate.stage};
                }
            }
        }
    };
    forEachInParallel(2, [&](std::size_t side) { side == 0 ? readBefore() : readAfter(); });
    for (std::size_t owner = 0; owner < drafts.size(); ++owner) {
        for (const auto& [cell, coverage] : formerly[owner])
            reaches[owner][cell].before = coverage.before;
    }
    return reaches;
}

} // namespace crosshatch
