#include "models/suite/pattern.h"

#include "models/domain/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

namespace crosshatch {
namespace {

std::string pcreMessage(int code)
{
    std::array<PCRE2_UCHAR, 200> text{};
    pcre2_get_error_message(code, text.data(), text.size());
    return reinterpret_cast<const char*>(text.data());
}

PCRE2_SPTR pcreText(std::string_view text)
{
    return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

} // namespace

Pattern::Pattern(std::string_view source, Case letterCase) : m_code(nullptr, pcre2_code_free)
{
    const std::uint32_t options =
        PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | (letterCase == Case::Blind ? PCRE2_CASELESS : 0);
    int failure = 0;
    PCRE2_SIZE offset = 0;
    m_code.reset(
        pcre2_compile(pcreText(source), source.size(), options, &failure, &offset, nullptr));
    if (!m_code)
        throw Error(pcreMessage(failure));
    // Where there is no JIT, matching only takes longer.
    pcre2_jit_compile(m_code.get(), PCRE2_JIT_COMPLETE);
}

std::optional<std::string_view> Pattern::find(std::string_view text, std::size_t from) const
{
    thread_local const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match{
        pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
    const auto search = [&](std::uint32_t options) {
        return pcre2_match(m_code.get(), pcreText(text), text.size(), from, options, match.get(),
                           nullptr);
    };
    int status = search(0);
    if (status == PCRE2_ERROR_JIT_STACKLIMIT)
        status = search(PCRE2_NO_JIT);
    if (status == PCRE2_ERROR_NOMATCH)
        return std::nullopt;
    if (status < 0)
        throw Error("a regular expression was given up: " + pcreMessage(status));
    const PCRE2_SIZE* range = pcre2_get_ovector_pointer(match.get());
    return text.substr(range[0], range[1] - range[0]);
}

} // namespace crosshatch
