#pragma once

#include "importers/results/logs/log_results.h"

namespace crosshatch {

/// The tracebacks under pytest's FAILURES, ERRORS and RERUNS. Their titles name no file, and the
/// summary that may first name their tests comes after them, so they wait for the session's end.
class PytestSections {
public:
    void startPart(std::string_view banner);
    void read(std::string_view line);
    /// Gives the tracebacks to the records from `first` on, and forgets them.
    void attachTo(LogResults& results, LogResults::Index first);

private:
    enum class Part : std::uint8_t { None, Failures, Errors, Reruns };

    struct Section {
        Part part = Part::None;
        std::string title;
        std::string text;
    };

    void endSection();

    Part m_part = Part::None;
    std::string m_title;
    LogExcerpt m_text;
    bool m_inCapturedOutput = false;
    std::vector<Section> m_sections;
};

} // namespace crosshatch
