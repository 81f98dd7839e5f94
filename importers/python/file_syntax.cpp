// Leaves out the bodies that need no parse, and spreads long classes and lists over all cores.
// Short excerpts also keep tree-sitter's own trees, which are far larger than ours, small.

#include "importers/python/excerpt.h"
#include "importers/python/idle_bodies.h"
#include "importers/python/source_pieces.h"
#include "models/domain/parallel.h"

#include <optional>
#include <span>
#include <utility>

namespace crosshatch::python {
namespace {

constexpr std::size_t bytesPerShare = 24'000;

/// The members of a class or the items of a list, which are parsed in shares.
struct LongBody {
    ByteRange bytes;
    bool isList = false;
    /// Where each share starts. The next one, or the body's end, ends it.
    std::vector<std::uint32_t> starts;
};

std::vector<LongBody> longBodiesOf(std::string_view text)
{
    std::vector<LongBody> bodies;
    if (text.size() < 2 * bytesPerShare)
        return bodies;
    const auto offsetOf = [&](std::string_view part) {
        return static_cast<std::uint32_t>(part.data() - text.data());
    };
    for (const SourcePiece& piece : piecesOf(text)) {
        if (piece.opening.empty() || piece.outer.size() < bytesPerShare)
            continue;
        const std::uint32_t begin = offsetOf(piece.text);
        if (bodies.empty() || bodies.back().bytes.end < begin) {
            const bool isList = !piece.closing.empty();
            const auto indent = isList ? 0 : piece.text.find_first_not_of(" \t\f");
            const auto end = offsetOf(piece.outer) + piece.outer.size() - piece.closing.size();
            const ByteRange bytes{static_cast<std::uint32_t>(begin + indent),
                                  static_cast<std::uint32_t>(end)};
            bodies.push_back({bytes, isList, {begin}});
        } else if (begin - bodies.back().starts.back() >= bytesPerShare) {
            bodies.back().starts.push_back(begin);
        }
    }
    return bodies;
}

/// The node that has a stand-in for that body.
Node* holderOf(const LongBody& body, Node& node)
{
    for (Node& child : node.children) {
        if (child.begin == body.bytes.begin && (body.isList || child.deferred))
            return !body.isList ? &child : node.type == "list" ? &node : nullptr;
        if (child.begin <= body.bytes.begin && body.bytes.begin < child.end())
            return holderOf(body, child);
    }
    return nullptr;
}

/// The list or the block that was put around a share.
Node* wrapperIn(Syntax& share, bool isList)
{
    if (share.partial || share.root.children.size() != 1)
        return nullptr;
    Node& last = share.root.children[0].children.back();
    return last.type == (isList ? "list" : "block") && !last.deferred ? &last : nullptr;
}

class FileParser {
public:
    FileParser(std::string_view text, bool defersIdleBodies)
        : m_file(text.data()),
          m_plain(withNewlines(text)),
          m_idle(defersIdleBodies ? idleBodies(m_plain) : std::vector<ByteRange>())
    {
    }

    Syntax parse() const
    {
        if (auto syntax = parseInShares())
            return std::move(*syntax);
        return parseExcerpt(excerptOf(whole(), 1, m_idle));
    }

private:
    /// Nothing if there is no long body, or if a cut may be what made a part unreadable.
    std::optional<Syntax> parseInShares() const
    {
        const auto bodies = longBodiesOf(m_plain);
        if (bodies.empty())
            return std::nullopt;
        const auto excerpts = excerptsFor(bodies);
        std::vector<Syntax> parsed(excerpts.size());
        forEachInParallel(parsed.size(),
                          [&](std::size_t at) { parsed[at] = parseExcerpt(excerpts[at]); });
        auto share = parsed.begin() + 1;
        for (const LongBody& body : bodies) {
            Node* holder = parsed[0].partial ? nullptr : holderOf(body, parsed[0].root);
            if (!holder)
                return std::nullopt;
            holder->deferred = nullptr;
            holder->children.clear();
            for (const auto end = share + std::ssize(body.starts); share != end; ++share) {
                Node* wrapper = wrapperIn(*share, body.isList);
                if (!wrapper)
                    return std::nullopt;
                std::ranges::move(wrapper->children, std::back_inserter(holder->children));
            }
        }
        return std::move(parsed[0]);
    }

    ByteRange whole() const { return {0, static_cast<std::uint32_t>(m_plain.size())}; }

    std::int64_t breaksIn(ByteRange bytes) const
    {
        return std::count(m_plain.begin() + bytes.begin, m_plain.begin() + bytes.end, '\n');
    }

    /// The file without those bodies, and then each of their shares.
    std::vector<Excerpt> excerptsFor(const std::vector<LongBody>& bodies) const
    {
        std::vector<Excerpt> excerpts(1);
        auto leftOut = m_idle;
        std::uint32_t counted = 0;
        std::int64_t line = 1;
        for (const auto& [bytes, isList, starts] : bodies) {
            leftOut.push_back(bytes);
            for (std::size_t at = 0; at < starts.size(); ++at) {
                const ByteRange share{starts[at],
                                      at + 1 < starts.size() ? starts[at + 1] : bytes.end};
                line += breaksIn({std::exchange(counted, share.begin), share.begin});
                excerpts.push_back(excerptOf(share, line, m_idle, isList ? "[\n" : "if 1:\n"));
                excerpts.back().text += isList ? "]" : "";
            }
        }
        std::ranges::sort(leftOut, {}, &ByteRange::begin);
        excerpts[0] = excerptOf(whole(), 1, leftOut);
        return excerpts;
    }

    /// `leftOut` is sorted. `opening` is nothing, or one line.
    Excerpt excerptOf(ByteRange bytes, std::int64_t firstLine, std::span<const ByteRange> leftOut,
                      std::string_view opening = "") const
    {
        Excerpt excerpt{m_file, std::string(opening)};
        excerpt.shifts.push_back(
            {0, bytes.begin - std::ssize(opening), firstLine - (opening.empty() ? 0 : 1)});
        std::uint32_t copied = bytes.begin;
        for (auto gap = std::ranges::lower_bound(leftOut, bytes.begin, {}, &ByteRange::begin);
             gap != leftOut.end() && gap->begin < bytes.end; ++gap) {
            if (gap->begin < copied)
                continue;
            excerpt.text.append(m_plain, copied, gap->begin - copied);
            const auto standIn = static_cast<std::uint32_t>(excerpt.text.size());
            excerpt.standIns.push_back(standIn);
            excerpt.text += '0';
            excerpt.shifts.push_back({standIn + 1, std::int64_t{gap->end} - (standIn + 1),
                                      excerpt.shifts.back().lines + breaksIn(*gap)});
            copied = gap->end;
        }
        excerpt.text.append(m_plain, copied, bytes.end - copied);
        return excerpt;
    }

    const char* m_file;
    std::string m_plain;
    std::vector<ByteRange> m_idle;
};

} // namespace

Syntax parse(std::string_view text)
{
    return FileParser(text, false).parse();
}

Syntax parseLazily(std::string_view text)
{
    return FileParser(text, true).parse();
}

} // namespace crosshatch::python
