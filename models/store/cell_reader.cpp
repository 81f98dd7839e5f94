#include "models/store/cell_reader.h"

#include "models/store/blob_codec.h"
#include "models/store/store_faults.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {

CellReader::CellReader(const Store& store, const RunInfo& run) : m_store(store), m_run(run.id)
{
    if (!store.holds(run.id))
        throw Error(run.name, "this run was deleted, or replaced by a later import; open it again");
}

const RunTexts& CellReader::texts()
{
    if (!m_texts)
        m_texts = m_store.loadTexts(m_run);
    return *m_texts;
}

std::span<const Attempt> CellReader::attemptsOf(const std::string& column, TestId test)
{
    if (const std::pair chunk(column, raw(test) / testsPerChunk); chunk != m_chunk) {
        Statement row(m_store.database(),
                      "SELECT attempts FROM chunks JOIN columns ON column_id = id"
                      " WHERE run = ? AND name = ? AND chunk = ?");
        m_attempts.clear();
        if (row.with(raw(m_run), column, chunk.second).step()) {
            m_attempts = reportingDamage(m_store.database(),
                                         [&] { return decodeAttempts(row.bytes(0), texts()); });
        }
        m_chunk = chunk;
    }
    return std::ranges::equal_range(m_attempts, test, {}, &Attempt::test);
}

CellReader::Result CellReader::resultOf(const std::string& column, TestId test)
{
    const auto attempts = attemptsOf(column, test);
    if (attempts.empty())
        return {};
    const auto [outcome, shown] = verdictOf(attempts, texts().reports);
    return {outcome, *shown};
}

std::vector<AttemptDetail> CellReader::detailsOf(const std::string& column, TestId test)
{
    const RunTexts& all = texts();
    const auto stored = attemptsOf(column, test);
    std::vector attempts(stored.begin(), stored.end());
    std::ranges::stable_sort(attempts, {}, [&](const Attempt& attempt) {
        const ReportInfo& report = all.reports[raw(attempt.report)];
        return std::tuple(report.job.attempt, report.job.id, report.startedAt);
    });

    std::vector<AttemptDetail> details;
    for (const Attempt& attempt : attempts) {
        if (isOutranked(attempt, attempts, all.reports))
            continue;
        const ReportInfo& report = all.reports[raw(attempt.report)];
        details.push_back({attempt.outcome, attempt.retried, attempt.milliseconds, report.path,
                           std::string(all.messages[raw(attempt.message)]),
                           std::string(tracebackOf(attempt)), report.job.name});
    }
    return details;
}

std::string_view CellReader::messageOf(const Attempt& attempt)
{
    return attempt.message == MessageId{} ? "" : texts().messages[raw(attempt.message)];
}

std::string_view CellReader::tracebackOf(const Attempt& attempt)
{
    if (attempt.detail == DetailId{})
        return {};
    const auto isInBlock = [&] { return raw(attempt.detail) - m_blockStart < m_block.size(); };
    if (attempt.report != m_blockReport || !isInBlock()) {
        Statement row(m_store.database(),
                      "SELECT first_detail, strings FROM details"
                      " WHERE run = ? AND report_digest = ? AND first_detail <= ?"
                      " ORDER BY first_detail DESC LIMIT 1");
        row.with(raw(m_run), texts().reports[raw(attempt.report)].digest, raw(attempt.detail));
        m_block = {};
        m_blockReport = attempt.report;
        reportingDamage(m_store.database(), [&] {
            if (row.step()) {
                m_blockStart = static_cast<std::uint32_t>(row.integer(0));
                appendDecodedStrings(row.bytes(1), m_block);
            }
            if (!isInBlock())
                throw DamagedBlob("a traceback is missing");
        });
    }
    return m_block[raw(attempt.detail) - m_blockStart];
}

} // namespace crosshatch
