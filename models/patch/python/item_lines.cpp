#include "models/patch/python/collection_layout.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using OwnedItem = std::pair<NewItem, std::size_t>;

class ItemWriter {
public:
    ItemWriter(SourceFilePtr file, std::uint32_t at) : m_file(std::move(file)), m_at(at) {}

    void writeItem(const OwnedItem& owned, ItemLines& lines, bool isLast)
    {
        const auto& [item, owner] = owned;
        const bool beside = item.commentIsBeside && !(isLast && lines.lastLineGoesOn);
        const auto nextLine = "\n" + lines.indent;
        if (!beside && !item.comment.empty() && item.comment != lines.heading)
            write(nextLine + indented(item.comment, lines.indent));
        lines.heading = beside ? "" : item.comment;
        write(nextLine);
        write(indented(item.text, lines.indent), owner);
        write(std::string(!isLast || lines.lastHasComma ? "," : "")
              + (beside && !item.comment.empty() ? "  " + item.comment : ""));
    }

    /// Items that have one opening, as a new collection.
    void writeNested(std::span<const OwnedItem> items, ItemLines& lines, bool isLast)
    {
        const auto& opening = items.front().first.opening;
        write("\n" + lines.indent + opening);
        ItemLines inner{lines.indent + indentStep(m_file->text)};
        for (const OwnedItem& item : items)
            writeItem(item, inner, false);
        write("\n" + lines.indent
              + (opening.ends_with('(')   ? ")"
                 : opening.ends_with('[') ? "]"
                                          : "}")
              + (!isLast || lines.lastHasComma ? "," : ""));
        lines.heading.clear();
    }

    std::vector<Edit> take() { return std::move(m_edits); }

private:
    void write(std::string text, std::optional<std::size_t> owner = {})
    {
        m_edits.emplace_back(insertion(m_file, m_at, std::move(text))).owner = owner;
    }

    SourceFilePtr m_file;
    std::uint32_t m_at;
    std::vector<Edit> m_edits;
};

} // namespace

std::vector<Edit> writeItemLines(const CollectionChange& change, std::uint32_t at, ItemLines lines)
{
    // Items that share a comment or an opening come together, in the order of the first of each.
    auto items = change.added;
    std::map<std::pair<std::string, std::string>, std::size_t> ranks;
    for (const auto& [item, owner] : items)
        ranks.try_emplace({item.opening, item.comment}, ranks.size());
    std::ranges::stable_sort(items, {}, [&](const OwnedItem& one) {
        return std::pair(one.first.opening, ranks[{one.first.opening, one.first.comment}]);
    });

    ItemWriter writer(change.file, at);
    for (auto begin = items.begin(), end = begin; begin != items.end(); begin = end) {
        const auto& opening = begin->first.opening;
        end = std::find_if(begin + 1, items.end(), [&](const OwnedItem& one) {
            return opening.empty() || one.first.opening != opening;
        });
        if (opening.empty())
            writer.writeItem(*begin, lines, end == items.end());
        else
            writer.writeNested({begin, end}, lines, end == items.end());
    }
    return writer.take();
}

} // namespace crosshatch
