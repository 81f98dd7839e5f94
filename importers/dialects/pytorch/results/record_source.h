#pragma once

#include "importers/results/json/json.h"
#include "importers/results/reports/reading.h"

namespace crosshatch {

/// The rows of a JSON or CSV file, one at a time, however the file frames them. It reports the
/// ones that it cannot parse as damage, and goes on.
class RecordSource {
public:
    explicit RecordSource(Reading& reading) : m_reading(reading) {}
    virtual ~RecordSource() = default;

    /// False at the end.
    virtual bool advance() = 0;
    /// Valid until the next advance().
    const Json& record() const { return m_record; }
    /// Notes a fault of the current record, with its line.
    void damage(const std::string& what) const
    {
        m_reading.damage("line " + std::to_string(m_line), what);
    }

protected:
    Reading& m_reading;
    Json m_record;
    std::size_t m_line = 1;
};

/// A kind of JSON or CSV file. record_formats.cpp lists them.
struct RecordFormat {
    bool (*recognise)(const Json& firstRecord);
    /// The source stands at its first record.
    void (*read)(RecordSource& source, Reading& reading);
};

} // namespace crosshatch
