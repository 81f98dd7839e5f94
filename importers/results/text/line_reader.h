#pragma once

#include "importers/results/text/text_stream.h"

namespace crosshatch {

/// The lines of a text, whether they end in LF, CRLF or CR.
class LineReader {
public:
    /// A line loses what it has past `mostBytes` bytes.
    LineReader(TextStream& stream, std::size_t mostBytes)
        : m_stream(stream), m_longestLine(mostBytes)
    {
    }

    /// Valid until the next call.
    std::optional<std::string_view> next();
    /// Makes next() give the same line again.
    void repeat() { m_repeats = true; }

    /// Of the last line, from 1.
    std::size_t number() const { return m_number; }
    /// False if the text ended inside the last line.
    bool wasTerminated() const { return m_wasTerminated; }

private:
    bool hasMore();

    TextStream& m_stream;
    std::size_t m_longestLine;
    std::string m_buffer;
    std::size_t m_at = 0;
    std::string m_line;
    std::size_t m_number = 0;
    bool m_wasTerminated = true;
    bool m_repeats = false;
};

} // namespace crosshatch
