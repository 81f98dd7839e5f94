#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

struct pcre2_real_code_8;

namespace crosshatch {

/// A Perl-style regular expression over UTF-8 text. Any thread may use it.
class Pattern {
public:
    enum class Case : std::uint8_t { Sensitive, Blind };

    /// Throws Error, with the cause alone as its text, if `source` is no regular expression.
    explicit Pattern(std::string_view source, Case letterCase = Case::Sensitive);

    /// The first match at or after `from`. Throws Error if the search has to be given up.
    std::optional<std::string_view> find(std::string_view text, std::size_t from = 0) const;
    bool isIn(std::string_view text) const { return find(text).has_value(); }

private:
    std::unique_ptr<pcre2_real_code_8, void (*)(pcre2_real_code_8*)> m_code;
};

} // namespace crosshatch
