#pragma once

#include "models/triage/outline/row_outline.h"

namespace crosshatch {

/// The entries of an outline that its open groups leave in sight, one a line.
class OutlineLines {
public:
    using Entry = RowOutline::Entry;

    OutlineLines() = default;
    /// Opens as many levels as make a short list.
    explicit OutlineLines(RowOutline outline);

    const RowOutline& outline() const { return m_outline; }
    const std::vector<Entry>& lines() const
    {
        return m_outline.groups().empty() ? m_outline.roots() : m_lines;
    }
    Entry operator[](int line) const { return lines()[static_cast<std::size_t>(line)]; }
    int count() const { return static_cast<int>(lines().size()); }
    /// Negative if it is out of sight.
    int lineOf(Entry entry) const;
    /// The line of the group around this one, or negative if there is none.
    int parentOf(int line) const;

    bool isOpen(Entry entry) const { return entry.isGroup && m_open[entry.index]; }
    /// How many lines the group at `line` adds by being open.
    int linesUnder(int line) const;
    void setOpen(int line, bool open);
    void setAllOpen(bool open);

private:
    void appendLines(const std::vector<Entry>& entries, std::vector<Entry>& lines) const;

    RowOutline m_outline;
    std::vector<bool> m_open;
    std::vector<Entry> m_lines;
};

} // namespace crosshatch
