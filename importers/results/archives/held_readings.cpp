#include "importers/results/archives/held_readings.h"

#include "importers/results/reports/read_report.h"

#include <utility>

namespace crosshatch {

void HeldReadings::add(Reading reading)
{
    if (m_firstOfCheck.empty())
        m_sink(std::move(reading));
    else
        m_held.push_back(std::move(reading));
}

std::span<const Reading> HeldReadings::unchecked() const
{
    return std::span(m_held).subspan(m_firstOfCheck.back());
}

void HeldReadings::discredit(const std::string& inner)
{
    std::vector<Reading> losses;
    for (const Reading& reading : unchecked()) {
        if (reading.reports.empty() || reading.inner == inner)
            continue;
        // With no failure of its own: one warning, about the archive, is enough.
        losses.push_back(unreadableReport(reading.reports.front().info.path, ""));
        losses.back().inner = reading.inner;
    }
    m_held.resize(m_firstOfCheck.back());
    for (Reading& loss : losses)
        m_held.push_back(std::move(loss));
}

void HeldReadings::endCheck()
{
    m_firstOfCheck.pop_back();
    if (m_firstOfCheck.empty())
        endAllChecks();
}

void HeldReadings::endAllChecks()
{
    m_firstOfCheck.clear();
    for (Reading& reading : std::exchange(m_held, {}))
        m_sink(std::move(reading));
}

} // namespace crosshatch
