#pragma once

#include "models/store/store.h"

namespace crosshatch {

/// Reads chosen cells of one run, unpacking only the chunks that hold them.
class CellReader {
public:
    /// The store must outlive it. Throws Error if the run is no longer there.
    CellReader(const Store& store, const RunInfo& run);

    struct Result {
        Outcome outcome = Outcome::Absent;
        /// The attempt that explains the outcome.
        Attempt shown;
    };

    /// Fastest if the tests of a column are asked for in the order of their ids.
    Result resultOf(const std::string& column, TestId test);
    std::string_view messageOf(const Attempt& attempt);
    /// Valid until the next call. Fastest in the order of reports and details.
    std::string_view tracebackOf(const Attempt& attempt);
    /// Valid until the next call.
    std::span<const Attempt> attemptsOf(const std::string& column, TestId test);
    /// Those that count, the oldest first.
    std::vector<AttemptDetail> detailsOf(const std::string& column, TestId test);
    const RunTexts& texts();

private:
    const Store& m_store;
    RunId m_run;
    std::optional<RunTexts> m_texts;

    std::optional<std::pair<std::string, std::uint32_t>> m_chunk;
    std::vector<Attempt> m_attempts;

    ReportId m_blockReport{};
    std::uint32_t m_blockStart = 0;
    StringTable m_block;
};

} // namespace crosshatch
