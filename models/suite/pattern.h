#pragma once

#include <memory>
#include <optional>
#include <string_view>

namespace crosshatch {

/// A Perl-style regular expression over UTF-8 text. Any thread may use it.
class Pattern {
public:
    enum class Case : std::uint8_t { Sensitive, Blind };

    /// Throws Error, with the cause alone as its text, if `source` is no regular expression.
    explicit Pattern(std::string_view source, Case letterCase = Case::Sensitive);
    Pattern(Pattern&& other) noexcept;
    Pattern& operator=(Pattern&& other) noexcept;
    ~Pattern();

    /// The first match at or after `from`. Throws Error if the search has to be given up.
    std::optional<std::string_view> find(std::string_view text, std::size_t from = 0) const;
    bool isIn(std::string_view text) const { return find(text).has_value(); }

private:
    struct Compiled;
    std::unique_ptr<Compiled> m_compiled;
};

} // namespace crosshatch
