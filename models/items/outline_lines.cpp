#include "models/items/outline_lines.h"

#include <algorithm>

namespace crosshatch {

OutlineLines::OutlineLines(RowOutline outline)
    : m_outline(std::move(outline)), m_open(m_outline.groups().size())
{
    using enum RowOutline::Group::Level;
    if (m_open.empty())
        return;
    const auto& groups = m_outline.groups();
    std::size_t lineCount = m_outline.roots().size();
    for (const auto& [level, mostLines] : {std::pair(File, 400U), {Class, 400U}, {Function, 25U}}) {
        for (const RowOutline::Group& group : groups)
            lineCount += group.level == level ? group.children.size() : 0;
        if (lineCount > mostLines)
            break;
        for (std::size_t group = 0; group < groups.size(); ++group)
            m_open[group] = m_open[group] || groups[group].level == level;
    }
    appendLines(m_outline.roots(), m_lines);
}

int OutlineLines::lineOf(Entry entry) const
{
    const auto found = std::ranges::find(lines(), entry);
    return found == lines().end() ? -1 : static_cast<int>(found - lines().begin());
}

int OutlineLines::parentOf(int line) const
{
    const auto depth = (*this)[line].depth;
    if (depth == 0)
        return -1;
    while ((*this)[line].depth >= depth)
        --line;
    return line;
}

int OutlineLines::linesUnder(int line) const
{
    std::vector<Entry> under;
    appendLines(m_outline.groups()[(*this)[line].index].children, under);
    return static_cast<int>(under.size());
}

void OutlineLines::setOpen(int line, bool open)
{
    const auto group = (*this)[line].index;
    std::vector<Entry> under;
    appendLines(m_outline.groups()[group].children, under);
    m_open[group] = open;
    const auto next = m_lines.begin() + line + 1;
    if (open)
        m_lines.insert(next, under.begin(), under.end());
    else
        m_lines.erase(next, next + std::ssize(under));
}

void OutlineLines::setAllOpen(bool open)
{
    m_open.assign(m_open.size(), open);
    m_lines.clear();
    if (!m_open.empty())
        appendLines(m_outline.roots(), m_lines);
}

void OutlineLines::appendLines(const std::vector<Entry>& entries, std::vector<Entry>& lines) const
{
    for (const Entry entry : entries) {
        lines.push_back(entry);
        if (isOpen(entry))
            appendLines(m_outline.groups()[entry.index].children, lines);
    }
}

} // namespace crosshatch
