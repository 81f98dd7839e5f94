#include "models/domain/reason_pattern.h"

#include "models/domain/text.h"

#include <algorithm>
#include <span>

namespace crosshatch {
namespace {

bool fits(std::span<const std::string> pieces, std::string_view message)
{
    if (pieces.size() == 1)
        return trimmed(message) == trimmed(pieces[0]);
    if (!message.starts_with(pieces.front()))
        return false;
    message.remove_prefix(pieces.front().size());
    for (const std::string& piece : pieces.subspan(1, pieces.size() - 2)) {
        const auto at = message.find(piece);
        if (at == std::string_view::npos)
            return false;
        message.remove_prefix(at + piece.size());
    }
    return trimmed(message).ends_with(trimmed(pieces.back()));
}

} // namespace

ReasonPattern operator+(ReasonPattern left, const ReasonPattern& right)
{
    left.m_pieces.back() += right.m_pieces.front();
    left.m_pieces.insert(left.m_pieces.end(), right.m_pieces.begin() + 1, right.m_pieces.end());
    return left;
}

bool ReasonPattern::hasText() const
{
    return std::ranges::any_of(m_pieces, [](const auto& piece) { return !trimmed(piece).empty(); });
}

std::string ReasonPattern::text() const
{
    return hasText() ? joined(m_pieces, "…") : "";
}

bool ReasonPattern::matches(std::string_view message) const
{
    if (fits(m_pieces, message))
        return true;
    // pytest writes this word for an empty reason.
    if (message == "Skipped")
        return fits(m_pieces, "");
    // A conftest.py can put the test's node id before the reason.
    const auto colon = message.find(": ");
    return colon != std::string_view::npos && contains(message.substr(0, colon), "::")
           && fits(m_pieces, message.substr(colon + 2));
}

} // namespace crosshatch
