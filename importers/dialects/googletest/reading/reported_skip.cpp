#include "importers/dialects/googletest/reading/reported_skip.h"

#include "importers/dialects/googletest/cpp/test_names.h"
#include "importers/dialects/googletest/reading/sites.h"
#include "models/domain/text.h"

#include <algorithm>
#include <charconv>

namespace crosshatch::googletest {

ReportedSkip::ReportedSkip(std::string_view message) : m_message(message)
{
    const auto head = firstLine(message);
    const auto number = trimmed(afterLast(head, ':'));
    const auto file = beforeLast(head, ':');
    if (isCppFile(file)
        && std::from_chars(number.begin(), number.end(), m_line).ptr == number.end()) {
        m_file = file;
        m_reason = message.substr(std::min(head.size() + 1, message.size()));
    }
}

bool ReportedSkip::isInFile(const Location& place) const
{
    return afterLast(afterLast(m_file, '/'), '\\') == afterLast(place.file->path, '/');
}

bool ReportedSkip::isIn(const Location& place) const
{
    // Compilers differ on which line of a macro's call they give.
    return isInFile(place) && place.line <= m_line && m_line <= place.lastLine;
}

SkipSites ReportedSkip::sites(CppProject& project) const
{
    SkipSites found;
    for (CppProject::Unit* unit :
         m_file.empty() ? CppProject::Units() : project.filesLike(m_file)) {
        for (const SkipStatement& skip : unit->outline().skips) {
            // SCOPED_TRACE adds to the reason.
            const auto reason = m_reason.substr(0, m_reason.find("\nGoogle Test trace:"));
            if (!isIn(skip.location) || !skip.reason.matches(reason))
                continue;
            found.push_back(siteOf(skip, unit->outline()));
            found.back().gate.reason = ReasonPattern(m_message);
        }
    }
    return found;
}

bool ReportedSkip::pointAt(SkipSites& sites, const Location& test, CppProject& project) const
{
    if (m_file.empty())
        return true;
    const SkipSites named = this->sites(project);
    // The tests of a suite that skipped are each reported at their own line, with no reason.
    const bool isOfSuite =
        named.empty() && isInFile(test) && m_line == test.line && trimmed(m_reason).empty();
    for (SkipSite& site : sites) {
        const bool fits =
            !named.empty() ? std::ranges::count(named, site.location, &SkipSite::location) > 0
            : isOfSuite    ? site.gate.stage == Stage::SetUpClass
                           : isInFile(site.location) && site.gate.reason.matches(m_reason);
        site.gate.reason = ReasonPattern(fits ? std::string(m_message) : site.gate.reason.text());
    }
    // The test got past those that stand before the named one in its body.
    if (named.size() == 1 && isIn(test)) {
        std::erase_if(sites, [&](const SkipSite& site) {
            const Location& at = site.location;
            return at.file == test.file && test.begin <= at.begin
                   && at.end <= named[0].location.begin;
        });
    }
    for (SkipSite site : named) {
        site.gate.condition = Condition::constant(Truth::Unknown);
        if (std::ranges::count(sites, site.location, &SkipSite::location) == 0)
            sites.push_back(std::move(site));
    }
    return !named.empty() || isOfSuite;
}

} // namespace crosshatch::googletest
