#include "models/patch/python/collection_layout.h"

#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <ranges>

namespace crosshatch {
namespace {

/// For `None`, `set()` and `tuple()`.
std::vector<Edit> fillPlaceholder(const CollectionChange& change)
{
    const Location place = locate(*change.collection, change.file);
    const bool isSet = place.text() == "set()";
    const auto outer = indentAt(change.file->text, place.begin);
    auto edits = writeItemLines(change, place.end, {outer + indentStep(change.file->text)});
    edits.push_back(replacement(place, isSet ? "{" : "("));
    edits.push_back(insertion(change.file, place.end, "\n" + outer + (isSet ? "}" : ")")));
    return edits;
}

class CollectionLayout {
public:
    explicit CollectionLayout(const CollectionChange& change)
        : m_change(change),
          m_text(change.file->text),
          m_brackets(*change.collection, m_text),
          m_outer(indentAt(m_text, m_brackets.opener))
    {
        for (std::size_t at = 0; at < m_brackets.items.size(); ++at) {
            if (!isRemoved(at))
                m_kept.push_back(m_brackets.items[at]);
        }
    }

    std::vector<Edit> edits()
    {
        const bool isOneLine =
            !spansLines(m_brackets.opener, m_brackets.closer) && !m_change.leavesNothing();
        if (isOneLine && hasRoomOnItsLine() && !(isJson() && m_brackets.items.empty())) {
            editOneLine();
        } else if (!isOneLine || !breakLine()) {
            removeItems();
            if (m_change.leavesNothing())
                closeEmptied();
            else if (!joinLines())
                appendLines();
        }
        return std::move(m_edits);
    }

private:
    using Item = Brackets::Item;

    bool isJson() const { return m_change.file->path.ends_with(".json"); }
    bool isRemoved(std::size_t index) const { return m_change.removed.contains(index); }
    bool spansLines(std::uint32_t begin, std::uint32_t end) const
    {
        return lineEnd(m_text, begin) <= end;
    }
    void replace(std::uint32_t begin, std::uint32_t end, std::string text = {})
    {
        m_edits.push_back({m_change.file, begin, end, std::move(text)});
    }
    void insertItems(std::uint32_t at, ItemLines lines)
    {
        std::ranges::move(writeItemLines(m_change, at, std::move(lines)),
                          std::back_inserter(m_edits));
    }
    std::string_view soleComma() const
    {
        return m_brackets.isTuple && m_kept.size() == 1 ? "," : "";
    }

    /// Whether a comment stands between the brackets that no edit so far deletes.
    bool keepsComment(std::uint32_t from = 0) const
    {
        auto at = m_brackets.opener;
        for (std::size_t next = 0; next <= m_brackets.items.size(); ++next) {
            const bool isEnd = next == m_brackets.items.size();
            for (const auto limit = isEnd ? m_brackets.closer : m_brackets.items[next].begin;
                 at < limit; ++at) {
                const auto deletes = [&](const Edit& edit) {
                    return edit.begin <= at && at < edit.end;
                };
                if (at >= from && m_text[at] == '#' && std::ranges::none_of(m_edits, deletes))
                    return true;
            }
            at = isEnd ? at : m_brackets.items[next].end;
        }
        return false;
    }

    void closeEmptied()
    {
        const bool isSet = m_change.collection->type == "set";
        const auto [opener, closer] = std::pair(m_brackets.opener, m_brackets.closer);
        if (keepsComment()) {
            // Empty braces would be a dict.
            if (isSet) {
                replace(opener, opener + 1, "set(");
                replace(closer, closer + 1, ")");
            }
        } else if (m_change.whenEmptied == WhenEmptied::BecomesNone || isSet) {
            replace(opener, closer + 1, isSet ? "set()" : "None");
        } else {
            replace(opener + 1, closer);
        }
    }

    bool hasRoomOnItsLine() const
    {
        const auto& added = m_change.added;
        std::size_t length = lineAround(m_text, m_brackets.opener).size();
        bool areShort = m_change.collection->type != "dictionary" && !m_kept.empty();
        for (const auto& [item, owner] : added) {
            if (!item.comment.empty() || !item.opening.empty() || contains(item.text, "\n"))
                return false;
            length += item.text.size() + 2;
            areShort = areShort && item.text.size() < 32;
        }
        return added.empty() || length <= longestLine || areShort;
    }

    void editOneLine()
    {
        const auto& items = m_brackets.items;
        const auto end = items.empty() ? m_brackets.opener + 1 : items.back().end;
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (!m_kept.empty() && items[at].begin < m_kept.back().begin && isRemoved(at))
                replace(items[at].begin, items[at + 1].begin);
        }
        if (!items.empty() && isRemoved(items.size() - 1))
            replace(m_kept.empty() ? items.front().begin : m_kept.back().end, end);
        for (const auto& owned : m_change.added) {
            if (!m_kept.empty() || &owned != m_change.added.data())
                replace(end, end, ", ");
            m_edits.emplace_back(insertion(m_change.file, end, owned.first.text)).owner =
                owned.second;
        }
        const bool hasComma = !items.empty() && items.back().comma;
        const bool isSole = m_kept.size() + m_change.added.size() == 1;
        if (m_brackets.isTuple && isSole && !hasComma)
            replace(end, end, ",");
        else if (m_brackets.isTuple && !isSole && items.size() == 1 && hasComma)
            replace(*items.back().comma, *items.back().comma + 1);
    }

    /// Whether the kept items, on one line between the brackets, are short enough for that.
    bool fitsOneLine() const
    {
        const auto [opener, closer] = std::pair(m_brackets.opener, m_brackets.closer);
        const std::size_t length = opener + 1 - lineStart(m_text, opener) + m_kept.back().end
                                   - m_kept.front().begin + lineBreakAt(m_text, closer) - closer;
        return !spansLines(m_kept.front().begin, m_kept.back().end)
               && (m_kept.size() == 1 || length <= longestLine);
    }

    /// Gives the items of one line a line below the opening bracket, and the new ones more lines.
    /// False unless joinLines() would give the same bytes back.
    bool breakLine()
    {
        const auto& items = m_brackets.items;
        const auto [opener, closer] = std::pair(m_brackets.opener, m_brackets.closer);
        const auto indent = m_outer + indentStep(m_text);
        if (!items.empty()) {
            if (m_kept.size() < items.size() || items.front().begin != opener + 1
                || m_text.substr(items.back().end, closer - items.back().end) != soleComma()
                || !fitsOneLine())
                return false;
            replace(opener + 1, opener + 1, "\n" + indent);
            replace(items.back().end, closer, ",");
        }
        // With no comma after the last, joinLines() will know that this was one line.
        insertItems(closer, {indent, items.empty() && !isJson()});
        replace(closer, closer, "\n" + m_outer);
        return true;
    }

    /// Undoes breakLine().
    bool joinLines()
    {
        const auto& items = m_brackets.items;
        const auto [opener, closer] = std::pair(m_brackets.opener, m_brackets.closer);
        if (!m_change.added.empty() || m_change.removed.begin()->first != m_kept.size()
            || !startsLine(m_text, items[m_kept.size()].begin) || items.back().comma
            || !startsLine(m_text, closer) || !endsLine(m_text, opener + 1) || isJson()
            || keepsComment() || !fitsOneLine())
            return false;
        m_edits.clear();
        replace(opener + 1, m_kept.front().begin);
        replace(m_kept.back().end, closer, std::string(soleComma()));
        return true;
    }

    void removeItems()
    {
        const auto& items = m_brackets.items;
        for (std::size_t first = 0, last = 0; first < items.size(); first = ++last) {
            if (!isRemoved(first))
                continue;
            while (last + 1 < items.size() && isRemoved(last + 1)
                   && !spansLines(items[last].end, items[last + 1].begin))
                ++last;
            removeRun(first, last);
        }
    }

    /// The items share their lines with each other, and maybe with more.
    void removeRun(std::size_t first, std::size_t last)
    {
        const auto& items = m_brackets.items;
        const auto begin = items[first].begin;
        const auto end = items[last].endWithComma();
        const auto previousEnd =
            first == 0 ? m_brackets.opener + 1 : items[first - 1].endWithComma();
        if (last + 1 < items.size() && !spansLines(end, items[last + 1].begin))
            return replace(begin, items[last + 1].begin);
        if (!startsLine(m_text, begin))
            return replace(previousEnd, end);
        const auto top =
            headsOnlyRemoved(last) ? headingStart(m_text, begin) : lineStart(m_text, begin);
        if (endsLine(m_text, end))
            return replace(top, annotatedLineEnd(m_text, end, indentAt(m_text, begin).size()));
        // The closing bracket moves up, unless that would put it into a comment.
        const auto keptEnd = m_kept.empty() ? m_brackets.opener + 1 : m_kept.back().endWithComma();
        replace(top, end);
        if (!keepsComment(keptEnd))
            return replace(keptEnd, end);
        m_edits.back().begin = begin;
    }

    /// Whether every item goes from this one to the next blank line or comment.
    bool headsOnlyRemoved(std::size_t index) const
    {
        const auto& items = m_brackets.items;
        for (; index + 1 < items.size(); ++index) {
            const auto indent = indentAt(m_text, items[index].begin).size();
            if (lineStart(m_text, items[index + 1].begin)
                > annotatedLineEnd(m_text, items[index].end, indent))
                return true;
            if (!isRemoved(index + 1))
                return false;
        }
        return true;
    }

    /// The comment above the last items, if some of them stay.
    std::string lastHeading() const
    {
        if (m_kept.empty() || isRemoved(m_brackets.items.size() - 1))
            return "";
        auto first = m_brackets.items.rbegin();
        while (first + 1 != m_brackets.items.rend()
               && lineStart(m_text, first->begin) <= lineEnd(m_text, (first + 1)->end))
            ++first;
        const auto top = headingStart(m_text, first->begin);
        return dedented(trimmed(m_text.substr(top, lineStart(m_text, first->begin) - top)),
                        indentAt(m_text, first->begin));
    }

    void appendLines()
    {
        const auto& items = m_brackets.items;
        const bool trailingComma = items.empty() ? !isJson() : items.back().comma.has_value();
        const bool adds = !m_change.added.empty();
        if (!m_kept.empty()) {
            const Item& last = m_kept.back();
            const bool needsComma = adds || trailingComma || !soleComma().empty();
            if (needsComma && !last.comma)
                replace(last.end, last.end, ",");
            else if (!needsComma && last.comma)
                replace(*last.comma, *last.comma + 1);
        }
        if (!adds)
            return;

        const auto model = std::find_if(items.rbegin(), items.rend(), [&](const Item& item) {
            return startsLine(m_text, item.begin);
        });
        ItemLines lines{
            model == items.rend() ? m_outer + indentStep(m_text) : indentAt(m_text, model->begin),
            trailingComma || (m_brackets.isTuple && m_kept.empty()), false, lastHeading()};
        const auto end = items.empty() ? m_brackets.opener + 1 : items.back().endWithComma();
        lines.lastLineGoesOn = !endsLine(m_text, end);
        if (lines.lastLineGoesOn)
            return insertItems(end, std::move(lines));
        // At the break that ends the last line to stay, since each item brings the one before it.
        auto next = annotatedLineEnd(m_text, end, lines.indent.size());
        for (const Edit& edit : m_edits | std::views::reverse)
            next =
                edit.end == next && edit.begin == lineStart(m_text, edit.begin) ? edit.begin : next;
        insertItems(lineBreakAt(m_text, lineStart(m_text, next - 1)), std::move(lines));
    }

    const CollectionChange& m_change;
    std::string_view m_text;
    Brackets m_brackets;
    std::string m_outer;
    std::vector<Item> m_kept;
    std::vector<Edit> m_edits;
};

} // namespace

std::vector<Edit> layOut(const CollectionChange& change)
{
    return hasBrackets(*change.collection) ? CollectionLayout(change).edits()
                                           : fillPlaceholder(change);
}

} // namespace crosshatch
