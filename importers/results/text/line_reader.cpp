#include "importers/results/text/line_reader.h"

#include "models/domain/utf8.h"

#include <utility>

namespace crosshatch {

std::optional<std::string_view> LineReader::next()
{
    if (std::exchange(m_repeats, false))
        return m_line;
    if (!hasMore())
        return std::nullopt;
    m_line.clear();
    ++m_number;
    m_wasTerminated = false;
    while (!m_wasTerminated && hasMore()) {
        const auto begin = m_at;
        while (m_at < m_buffer.size() && m_buffer[m_at] != '\n' && m_buffer[m_at] != '\r')
            ++m_at;
        if (m_line.size() <= m_longestLine)
            m_line.append(m_buffer, begin, m_at - begin);
        m_wasTerminated = m_at < m_buffer.size();
    }
    if (m_wasTerminated && m_buffer[m_at++] == '\r' && hasMore() && m_buffer[m_at] == '\n')
        ++m_at;
    if (m_line.size() > m_longestLine)
        m_line.resize(characterStart(m_line, m_longestLine));
    return m_line;
}

bool LineReader::hasMore()
{
    while (m_at == m_buffer.size()) {
        m_buffer.clear();
        m_at = 0;
        if (!m_stream.appendTo(m_buffer))
            return false;
    }
    return true;
}

} // namespace crosshatch
