#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// The message that a site gives, with gaps where it is only known at run time.
class ReasonPattern {
public:
    /// One gap, which matches any message.
    ReasonPattern() = default;
    explicit ReasonPattern(std::string_view exactText) : m_pieces{std::string(exactText)} {}

    friend ReasonPattern operator+(ReasonPattern left, const ReasonPattern& right);

    /// Whether a match is evidence of anything.
    bool hasText() const;
    bool isExact() const { return m_pieces.size() == 1; }
    /// With an ellipsis for each gap.
    std::string text() const;
    bool matches(std::string_view message) const;
    /// The known texts, with a gap between each two.
    const std::vector<std::string>& pieces() const { return m_pieces; }

private:
    std::vector<std::string> m_pieces{"", ""};
};

} // namespace crosshatch
