#include "app/workspace/patch_reach.h"

#include "app/workspace/tracing.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

const EditedFile* editedAt(std::span<const EditedFile> files, const std::string& path)
{
    const auto found = std::ranges::find_if(
        files, [&](const EditedFile& file) { return file.original->path == path; });
    return found == files.end() ? nullptr : &*found;
}

class EditedTree final : public SourceTree {
public:
    EditedTree(std::shared_ptr<const SourceTree> original, std::span<const EditedFile> files)
        : m_original(std::move(original)), m_files(files)
    {
    }

    std::optional<std::string> read(const std::string& path) const override
    {
        const EditedFile* edited = editedAt(m_files, path);
        return edited ? edited->text : m_original->read(path);
    }
    std::vector<std::string> pythonFiles() const override { return m_original->pythonFiles(); }

private:
    std::shared_ptr<const SourceTree> m_original;
    std::span<const EditedFile> m_files;
};

bool mayUseEdits(const SourceFile& testFile, std::span<const EditedFile> files)
{
    return std::ranges::any_of(files, [&](const EditedFile& edited) {
        const auto& path = edited.original->path;
        const auto stem = beforeLast(afterLast(path, '/'), '.');
        return testFile.path == path
               || contains(testFile.text,
                           stem == "__init__" ? afterLast(beforeLast(path, '/'), '/') : stem);
    });
}

void addReach(std::map<std::size_t, Reach>& reaches, std::span<const EditedFile> files,
              const GeneratedTest& test, CellAddress at)
{
    for (const auto& [site, applies] : applicableSites(test)) {
        const Location& place = site->location;
        const EditedFile* file =
            place.file->inRepository ? editedAt(files, place.file->path) : nullptr;
        if (!file)
            continue;
        for (const auto& [edit, begin, end] : file->insertions) {
            if (place.begin < begin || place.begin >= end)
                continue;
            reaches[edit].possible.insert(at);
            if (applies == Truth::Yes)
                reaches[edit].certain.insert(at);
        }
    }
}

} // namespace

std::map<std::size_t, Reach> reachOfEdits(std::span<const EditedFile> files, const Matrix& matrix,
                                          Sources& sources, const std::set<std::string>& testFiles,
                                          const std::stop_token& stop)
{
    const auto& spellings = matrix.head().texts.spellings;
    std::vector<bool> mayBeReached;
    for (const Spelling& spelling : spellings) {
        throwIfStopped(stop);
        const auto file = sources.index().findFile(spelling.file);
        mayBeReached.push_back(testFiles.contains(spelling.file)
                               || (file && mayUseEdits(*file, files)));
    }

    auto trees = sources.trees();
    trees.front() = std::make_shared<EditedTree>(trees.front(), files);
    TestIndex index(std::move(trees));
    std::map<std::size_t, Reach> reaches;
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
            const Cell cell = matrix.after({row, column});
            if (!cell || !mayBeReached[raw(cell.spelling)])
                continue;
            if (const auto test = traceCell(index, matrix, {row, column}, stop).test)
                addReach(reaches, files, *test, {row, column});
        }
    }
    return reaches;
}

} // namespace crosshatch
