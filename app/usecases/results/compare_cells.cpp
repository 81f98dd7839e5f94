#include "app/usecases/results/compare_cells.h"

#include "app/usecases/sources/revision_that_ran.h"
#include "importers/history/unchanged_lines.h"
#include "models/domain/text.h"
#include "models/store/store.h"
#include "models/triage/causes/tracing.h"
#include "models/triage/failures/failure_text.h"
#include "models/triage/failures/frames.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

namespace crosshatch {
namespace {

struct ComparedText {
    std::string caption;
    /// Nothing if it is not known.
    std::optional<std::string> text;
};

std::vector<std::string> linesToCompare(std::string_view text)
{
    std::vector<std::string> lines;
    while (!text.empty()) {
        const auto line = text.substr(0, text.find('\n'));
        lines.emplace_back(line.substr(0, line.find_last_not_of('\r') + 1));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return lines;
}

SideBySide sideBySide(const ComparedText& left, const ComparedText& right)
{
    SideBySide both{left.caption, right.caption, {}, left.text && right.text};
    const auto before = linesToCompare(left.text.value_or(""));
    const auto after = linesToCompare(right.text.value_or(""));
    const UnchangedLines unchanged(joined(before, "\n") + '\n', joined(after, "\n") + '\n', 0);
    std::size_t leftDone = 0;
    std::size_t rightDone = 0;
    const auto pairUpTo = [&](std::size_t leftEnd, std::size_t rightEnd) {
        while (leftDone < leftEnd || rightDone < rightEnd) {
            PairedLine& line = both.lines.emplace_back();
            if (leftDone < leftEnd)
                line.left = before[leftDone++];
            if (rightDone < rightEnd)
                line.right = after[rightDone++];
        }
    };
    for (std::uint32_t line = 1; line <= after.size(); ++line) {
        if (const auto earlier = unchanged.earlierLine(line); earlier && *earlier <= before.size())
            pairUpTo(*earlier - 1, line - 1);
    }
    pairUpTo(before.size(), after.size());
    return both;
}

/// From the first of the decorators above a definition.
std::string_view withItsDecorators(const Location& definition)
{
    const std::string_view text = definition.file->text;
    const auto startOfLineAt = [&](std::size_t at) {
        return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    };
    std::size_t begin = startOfLineAt(definition.begin);
    const std::size_t indent = definition.begin - begin;
    for (std::size_t end = begin; end > 0; end = startOfLineAt(end - 1)) {
        const auto start = startOfLineAt(end - 1);
        const auto line = text.substr(start, end - start);
        const auto own = line.find_first_not_of(" \t");
        if (own == indent && line[own] == '@')
            begin = start;
        else if (own <= indent && !contains(")]}#\r\n", line.substr(own, 1)))
            break;
    }
    return text.substr(begin, definition.end - begin);
}

class CellTexts {
public:
    CellTexts(const std::filesystem::path& storeFile, const Matrix& matrix,
              const ChangeSources& sources)
        : m_store(storeFile), m_matrix(matrix), m_sources(sources)
    {
    }

    ComparedText message(ComparedCell cell) const
    {
        const auto text = errorInMessage(messageOf(cell));
        return {text.empty() ? "It has no message." : "", std::string(text)};
    }

    /// Without the runner's frames, which differ from machine to machine and tell nothing.
    ComparedText traceback(ComparedCell cell) const
    {
        const Matrix::Row row = m_matrix.rows()[cell.at.row];
        const auto attempts = m_store.loadAttempts(runOf(cell), columnOf(cell),
                                                   cell.atBase ? row.baseTest : row.test);
        const auto shown =
            std::find_if(attempts.rbegin(), attempts.rend(), [&](const AttemptDetail& one) {
                return !one.traceback.empty() && one.message == messageOf(cell);
            });
        if (shown == attempts.rend())
            return {"It has no traceback.", ""};
        std::vector<std::string> lines;
        std::size_t hidden = 0;
        for (const auto& [role, frame, quoted] :
             splitTraceback(shown->traceback, testOf(cell).name)) {
            if (role == TracebackPart::Role::Runner) {
                ++hidden;
                continue;
            }
            if (role != TracebackPart::Role::Text)
                lines.push_back(labelOfFrame(frame));
            lines.insert(lines.end(), quoted.begin(), quoted.end());
        }
        return {hidden == 0 ? ""
                            : "Without " + counted(hidden, "frame") + " of runners and wrappers.",
                joined(lines, "\n")};
    }

    ComparedText source(ComparedCell cell, const std::stop_token& stop)
    {
        const RunInfo& run = runOf(cell).info;
        if (m_sources.head.repository.empty())
            return {"Choose the repository of the tests to see their source.", std::nullopt};
        if (cell.atBase && m_sources.baseRevisionOf(run).empty())
            return {run.name
                        + " has no commit, so its source is not known. Set it on the Start page.",
                    std::nullopt};
        try {
            Sources& code = codeOf(cell);
            const Trace trace = traceTest(code.index(), testOf(cell), columnOf(cell), stop);
            if (!trace.test)
                return {"Not found: " + trace.failure + ".", std::nullopt};
            const Location& place = trace.test->function->location;
            return {place.place() + " in " + code.revisionLabel(),
                    std::string(withItsDecorators(place))};
        } catch (const Error& error) {
            return {error.what(), std::nullopt};
        }
    }

private:
    const Run& runOf(ComparedCell cell) const
    {
        return cell.atBase ? *m_matrix.base() : m_matrix.head();
    }

    const std::string& columnOf(ComparedCell cell) const
    {
        const Matrix::ColumnView& view = m_matrix.columns()[cell.at.column];
        return (cell.atBase ? view.base : view.head)->name();
    }

    std::string_view messageOf(ComparedCell cell) const
    {
        return cell.atBase ? m_matrix.messageAtBase(cell.at) : m_matrix.message(cell.at);
    }

    ReportedTest testOf(ComparedCell cell) const
    {
        return cell.atBase ? m_matrix.reportedAtBase(cell.at) : m_matrix.reported(cell.at);
    }

    Sources& codeOf(ComparedCell cell)
    {
        auto& code = m_code[cell.atBase];
        if (!code) {
            SourceOptions options = m_sources.head;
            if (cell.atBase)
                options.revision = m_sources.baseRevisionOf(runOf(cell).info);
            code = std::make_unique<Sources>(options,
                                             revisionThatRan(options.repository, runOf(cell)));
        }
        return *code;
    }

    Store m_store;
    const Matrix& m_matrix;
    const ChangeSources& m_sources;
    /// By whether it is the base's.
    std::map<bool, std::unique_ptr<Sources>> m_code;
};

} // namespace

CellComparison compareCells(const std::filesystem::path& storeFile, const Matrix& matrix,
                            const ChangeSources& sources, ComparedCell left, ComparedCell right,
                            const std::stop_token& stop)
{
    CellTexts texts(storeFile, matrix, sources);
    return {sideBySide(texts.message(left), texts.message(right)),
            sideBySide(texts.traceback(left), texts.traceback(right)),
            sideBySide(texts.source(left, stop), texts.source(right, stop))};
}

} // namespace crosshatch
