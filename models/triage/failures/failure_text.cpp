#include "models/triage/failures/failure_text.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/suite/dialect.h"
#include "models/suite/failure_wording.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::size_t longestHeadline = 400;
/// Long messages differ in their ends, such as lists of backends, more than in their causes.
constexpr std::size_t longestCause = 160;

std::string_view withoutException(std::string_view headline)
{
    const auto type = exceptionOf(headline);
    return type.empty() || type == headline ? headline : trimmed(headline.substr(type.size() + 1));
}

} // namespace

std::string_view errorInMessage(std::string_view message)
{
    auto text = trimmed(message);
    for (const std::string_view stage : {"failed on setup with \"", "failed on teardown with \""}) {
        if (text.starts_with(stage)) {
            text.remove_prefix(stage.size());
            text.remove_suffix(text.ends_with('"') ? 1 : 0);
        }
    }
    for (const FailureWording* wording : partsOfDialects<&Dialect::failures>()) {
        for (const auto appendix : wording->appendices)
            text = text.substr(0, text.find(appendix));
    }
    return text;
}

std::string headlineOf(std::string_view message)
{
    const auto text = errorInMessage(message);
    const auto first = firstLine(text);
    std::string headline(trimmed(first));
    // As in "the backend raised:", where the cause follows.
    if (headline.ends_with(':'))
        headline.append(" ").append(trimmed(firstLine(trimmed(text.substr(first.size())))));
    if (headline.size() > longestHeadline)
        headline.erase(characterStart(headline, longestHeadline)).append("…");
    return std::string(trimmed(headline));
}

std::string_view exceptionOf(std::string_view headline)
{
    const auto type = headline.substr(0, headline.find(':'));
    const bool isName =
        std::ranges::all_of(type, [](char c) { return isAlphanumeric(c) || c == '.' || c == '_'; });
    const auto last = afterLast(type, '.');
    const bool isException = last.ends_with("Error") || last.ends_with("Exception")
                             || last == "Failed"
                             || (last != type && !last.empty() && isUpper(last[0]));
    return isName && isException ? type : "";
}

FailureMasks::FailureMasks()
{
    const auto add = [](std::vector<Mask>& masks, const char* pattern, const char* replacement) {
        masks.push_back({Pattern(pattern), replacement});
    };
    add(m_perRun, R"(\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)", "<id>");
    add(m_perRun, R"(\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) [A-Z][a-z]{2} +\d+|\b\d{4}-\d\d-\d\dT?)",
        "<date> ");
    add(m_perRun, R"(\b0x[0-9a-fA-F]+\b)", "<id>");
    add(m_perRun, R"((?<![\w/:])(?:[A-Za-z]:)?(?:[/\\][\w.@+~-]+){2,})", "<path>");
    add(m_perRun, R"(\btmp[a-z0-9_]{8}\b)", "<path>");
    add(m_perRun,
        R"((?<![\w.])[-+]?(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?(?:j|[mun]?s|[KMG]i?B)?|nan|inf)\b)",
        "<n>");
    // A hash goes as a number, since it may happen to have no letter.
    add(m_perRun, R"(\b(?=[a-f]*\d)[0-9a-f]{8,}\b)", "<n>");
    add(m_perRun, R"((?<=\bgw|\bpid|\brank)\d+\b)", "<n>");

    add(m_perTest, R"([\[(]<n>(?:, ?<n>)*,?[\])]|\[\])", "[<n>]");
    for (const FailureWording* wording : partsOfDialects<&Dialect::failures>()) {
        for (const auto& [pattern, replacement] : wording->masks)
            add(m_perTest, pattern, replacement);
    }
}

std::string FailureMasks::masked(std::string text, const std::vector<Mask>& masks)
{
    for (const auto& [pattern, replacement] : masks) {
        std::string result;
        std::size_t done = 0;
        while (const auto match = pattern.find(text, done)) {
            const auto begin = static_cast<std::size_t>(match->data() - text.data());
            result.append(text, done, begin - done).append(replacement);
            done = begin + match->size();
        }
        if (done > 0)
            text = result.append(text, done);
    }
    return text;
}

std::string FailureMasks::steadyText(std::string_view message) const
{
    // Only some runners name the exception, and some wrap it in another.
    return masked(std::string(withoutException(headlineOf(message))), m_perRun);
}

std::string FailureMasks::causeText(std::string_view message) const
{
    auto text = masked(steadyText(message), m_perTest);
    if (text.size() > longestCause)
        text.erase(characterStart(text, longestCause)).append("…");
    return text;
}

bool FailureMasks::isSameFailure(std::string_view before, std::string_view after) const
{
    const auto typeOf = [](std::string_view message) {
        const auto headline = headlineOf(message);
        const auto type = afterLast(exceptionOf(headline), '.');
        return std::string(type == "Exception" ? "" : type);
    };
    const auto oldType = typeOf(before);
    const auto newType = typeOf(after);
    if (!oldType.empty() && !newType.empty() && oldType != newType)
        return false;
    // Headlines are cut before they are masked, so two long ones may end at different words.
    const auto start = [&](auto message) { return steadyText(message).substr(0, longestCause); };
    return start(before) == start(after);
}

} // namespace crosshatch
