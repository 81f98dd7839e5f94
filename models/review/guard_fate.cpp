#include "models/review/guard_fate.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

/// Two conditions with nothing but `skipIf` in common stay below it.
constexpr double leastGuardLikeness = 0.55;

} // namespace

std::vector<const SkipSite*> guardsOf(const GeneratedTest& test)
{
    std::vector<const SkipSite*> guards;
    const auto add = [&](const SkipSites& sites) {
        for (const SkipSite& site : sites) {
            if (site.gate.effect == Effect::Skip)
                guards.push_back(&site);
        }
    };
    add(test.function->sites);
    add(test.testClass->sites);
    for (const auto* parametrizers :
         {&test.function->parametrizers, &test.function->pytestParametrizers}) {
        for (const Parametrizer& parametrizer : *parametrizers) {
            for (const Choice& choice : parametrizer.choices)
                add(choice.sites);
        }
    }
    return guards;
}

std::string functionLessDevice(std::string_view name)
{
    auto words = split(name, "_");
    std::erase_if(words, [](auto word) { return word == "gpu" || isKnownBackend(word); });
    return joined(words, "_");
}

GuardFate::GuardFate(const SkipSite& guard, const GeneratedTest& test, CodeNormalizer& normalizer,
                     std::stop_token stop)
    : m_stop(std::move(stop)),
      m_words(normalizer.of(guard.location, m_stop).words),
      m_reason(guard.gate.reason.hasText() ? guard.gate.reason.text() : "")
{
    addOthers(test, normalizer);
}

void GuardFate::addOthers(const GeneratedTest& test, CodeNormalizer& normalizer)
{
    for (const SkipSite* other : guardsOf(test))
        m_otherWords.insert(normalizer.of(other->location, m_stop).words);
}

GuardFate::Result GuardFate::in(const GeneratedTest& test, CodeNormalizer& normalizer) const
{
    Result result;
    for (const SkipSite* site : guardsOf(test)) {
        const auto words = normalizer.of(site->location, m_stop).words;
        if (words == m_words)
            return {Kind::Kept};
        const bool isAlike = (!m_reason.empty() && site->gate.reason.text() == m_reason)
                             || likenessOf(words, m_words) >= leastGuardLikeness;
        if (m_otherWords.contains(words))
            continue;
        if (isAlike)
            result = {Kind::Edited, site};
        else if (result.kind == Kind::Gone)
            result.kind = Kind::Replaced;
    }
    return result;
}

} // namespace crosshatch
