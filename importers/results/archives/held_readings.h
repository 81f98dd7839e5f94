#pragma once

#include "importers/results/reports/reading.h"

#include <functional>
#include <span>

namespace crosshatch {

using ReadingSink = std::function<void(Reading)>;

/// Keeps back what was read from bytes whose checksum is still to come. Checksums nest, as
/// archives do, and the sink hears nothing until the outermost is settled.
class HeldReadings {
public:
    /// The sink must outlive it.
    explicit HeldReadings(const ReadingSink& sink) : m_sink(sink) {}

    void add(Reading reading);

    /// What is added from here on waits for endCheck().
    void beginCheck() { m_firstOfCheck.push_back(m_held.size()); }
    /// What was added since the innermost check began.
    std::span<const Reading> unchecked() const;
    /// Leaves of those readings only that their reports are lost. The loss of the file at `inner`
    /// itself is for the caller to add.
    void discredit(const std::string& inner);
    void endCheck();
    /// For when the reading stops, and no checksum will come.
    void endAllChecks();

private:
    const ReadingSink& m_sink;
    std::vector<Reading> m_held;
    std::vector<std::size_t> m_firstOfCheck;
};

} // namespace crosshatch
