#include "models/domain/text.h"
#include "models/review/gate_extent.h"
#include "models/review/site_comparison.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>

namespace crosshatch {
namespace {

struct LooseSite {
    /// Null once it is paired.
    const DeclaredSite* site = nullptr;
    Anchor anchor;
    /// The other side lacks the test, class or list that holds it.
    bool lostOwner = false;

    const std::string& path() const { return site->location.file->path; }
    std::string words() const { return anchor.guard + anchor.meaning; }
    /// The target of a site on a test only repeats its owner.
    std::string subject() const
    {
        return anchor.isEntry && !site->kind.is(SiteTrait::Decorates) ? site->target : "";
    }
    std::string place() const
    {
        return path() + '\n' + anchor.container + '\n' + anchor.owner + '\n' + subject() + '\n';
    }
    std::string code() const { return anchor.head + '\n' + words() + '\n' + subject() + '\n'; }
};

/// For conditions that only running would decide: one that gains an `or` holds more often, and one
/// that gains an `and` less often.
SiteChange::Kind kindByWords(const LooseSite& before, const LooseSite& after)
{
    const auto oldWords = before.words();
    const auto newWords = after.words();
    auto few = split(oldWords, " ");
    auto many = split(newWords, " ");
    const bool grew = few.size() < many.size();
    if (!grew)
        few.swap(many);
    const auto [restOfFew, added] = std::ranges::mismatch(few, many);
    const auto end = many.end() - (few.end() - restOfFew);
    const bool hasOr = std::count(added, end, "or") > 0;
    const auto negatesGroup = [](const LooseSite& one) {
        return contains(one.site->location.text(), "not (")
               || contains(one.anchor.guardText, "not (");
    };
    // A call under an `else` has the guard of the `if`, turned around.
    const auto mayBeUnderElse = [](const LooseSite& one) {
        const std::string_view text = one.site->location.file->text;
        const auto above = trimmed(text.substr(0, one.site->location.begin));
        const auto guard = above.rfind(one.anchor.guardText);
        return !one.anchor.guardText.empty()
               && (guard == above.npos || contains(above.substr(guard), "else:"));
    };
    if (!std::equal(restOfFew, few.end(), end) || hasOr == (std::count(added, end, "and") > 0)
        || negatesGroup(before) || negatesGroup(after) || mayBeUnderElse(after))
        return SiteChange::Kind::Edited;
    const bool holdsMoreOften = hasOr == grew;
    return holdsMoreOften != containsCaseBlind(after.anchor.head, "unless")
               ? SiteChange::Kind::Widened
               : SiteChange::Kind::Narrowed;
}

std::optional<SiteChange::Kind> kindOfShift(const GateShift& shift)
{
    if (shift.gains)
        return SiteChange::Kind::Widened;
    return shift.loses ? std::optional(SiteChange::Kind::Narrowed) : std::nullopt;
}

/// The names that stand for a skip on both sides, and are written otherwise now.
std::set<std::string, std::less<>> editedAliases(const SiteComparison& sides,
                                                 const std::set<std::string>& changed)
{
    std::set<std::string, std::less<>> names;
    for (const std::string& path : changed) {
        if (!path.ends_with(".py"))
            continue;
        const auto before = sides.base.aliasesIn(path);
        for (const auto& [name, code] : sides.head.aliasesIn(path)) {
            if (const auto old = before.find(name); old != before.end() && old->second != code)
                names.insert(name);
        }
    }
    return names;
}

class SitePairing {
public:
    SitePairing(const SiteComparison& sides, const std::set<std::string>& changed)
        : m_sides(sides), m_editedAliases(editedAliases(sides, changed))
    {
        const Ledger& base = sides.base.ledger();
        const Ledger& head = sides.head.ledger();
        // In a file that is as it was, a site changes only through what it imports.
        for (const DeclaredSite& site : base.sites) {
            const auto same = changed.contains(site.location.file->path)
                                  ? std::nullopt
                                  : head.indexOf(site.location);
            if (!same)
                addLoose(site, sides.base, sides.head, m_before);
            else
                add(site, head.sites[*same], kindOfSameCode(site, head.sites[*same]));
        }
        for (const DeclaredSite& site : head.sites) {
            if (changed.contains(site.location.file->path) || !base.indexOf(site.location))
                addLoose(site, sides.head, sides.base, m_after);
        }
    }

    /// Sites whose key is empty stay out of it.
    void pairBy(const std::function<std::string(const LooseSite&)>& keyOf)
    {
        std::map<std::string, std::deque<LooseSite*>> waiting;
        for (LooseSite& one : m_before) {
            if (auto key = one.site ? keyOf(one) : ""; !key.empty())
                waiting[std::move(key)].push_back(&one);
        }
        for (LooseSite& now : m_after) {
            throwIfStopped(m_sides.stop);
            const auto found = now.site ? waiting.find(keyOf(now)) : waiting.end();
            if (found == waiting.end() || found->second.empty())
                continue;
            LooseSite& old = *found->second.front();
            found->second.pop_front();
            add(*old.site, *now.site, kindOfEdit(old, now));
            old.site = now.site = nullptr;
        }
    }

    std::vector<SitePair> take()
    {
        for (const LooseSite& old : m_before) {
            if (old.site && !old.site->gate.condition.isNever())
                m_pairs.push_back({old.site, nullptr, SiteChange::Kind::Removed});
        }
        for (const LooseSite& now : m_after) {
            if (now.site && !now.site->gate.condition.isNever())
                m_pairs.push_back({nullptr, now.site, SiteChange::Kind::Added});
        }
        return std::move(m_pairs);
    }

private:
    static void addLoose(const DeclaredSite& site, ChangeSide& own, ChangeSide& other,
                         std::vector<LooseSite>& all)
    {
        Anchor anchor = own.anchorOf(site);
        const bool lostOwner = !other.defines(site.location.file->path, anchor);
        all.push_back({&site, std::move(anchor), lostOwner});
    }

    void add(const DeclaredSite& before, const DeclaredSite& after,
             std::optional<SiteChange::Kind> kind)
    {
        if (kind)
            m_pairs.push_back({&before, &after, *kind});
    }

    /// A name may have been changed for another of the same definition, or a reason reworded.
    bool meansTheSame(const SkipSite& old, const SkipSite& now) const
    {
        const auto meaningOf = [&](ChangeSide& side, const SkipSite& site) {
            return side.revision().normalizer().of(site.location, m_sides.stop).words;
        };
        const auto meaning = meaningOf(m_sides.base, old);
        return !meaning.empty() && meaning == meaningOf(m_sides.head, now);
    }

    std::optional<SiteChange::Kind> kindOfSameCode(const SkipSite& old, const SkipSite& now) const
    {
        const auto text = now.location.text();
        const auto name = afterLast(afterLast(text.substr(0, text.find('(')), '@'), '.');
        const bool usesEdit = m_editedAliases.contains(name);
        if (!usesEdit && isSameGate(old.gate, now.gate))
            return std::nullopt;
        const GateShift shift = shiftBetween(old.gate, now.gate);
        if (usesEdit && shift.isOpen && !shift.gains && !meansTheSame(old, now))
            return SiteChange::Kind::Edited;
        return kindOfShift(shift);
    }

    std::optional<SiteChange::Kind> kindOfEdit(const LooseSite& old, const LooseSite& now) const
    {
        if (old.words() == now.words())
            return kindOfSameCode(*old.site, *now.site);
        const GateShift shift = shiftBetween(old.site->gate, now.site->gate);
        if (shift.gains || !shift.isOpen || meansTheSame(*old.site, *now.site))
            return kindOfShift(shift);
        return kindByWords(old, now);
    }

    const SiteComparison& m_sides;
    std::set<std::string, std::less<>> m_editedAliases;
    std::vector<LooseSite> m_before;
    std::vector<LooseSite> m_after;
    std::vector<SitePair> m_pairs;
};

} // namespace

std::vector<SitePair> pairSites(const SiteComparison& sides, const std::set<std::string>& changed)
{
    SitePairing pairing(sides, changed);
    // The same code where it was; then with its test in another place, or renamed in its file.
    pairing.pairBy(
        [](const LooseSite& one) { return one.place() + one.code() + one.anchor.reason; });
    pairing.pairBy([](const LooseSite& one) { return one.place() + one.code(); });
    pairing.pairBy(
        [](const LooseSite& one) { return one.lostOwner ? one.code() + one.anchor.owner : ""; });
    pairing.pairBy([](const LooseSite& one) {
        return one.lostOwner ? one.code() + one.anchor.reason + '\n' + one.path() : "";
    });
    // Other code in the same place: with the same reason, of the same decorator, for the same name.
    pairing.pairBy([](const LooseSite& one) {
        return one.anchor.reason.empty() ? "" : one.place() + one.anchor.reason;
    });
    pairing.pairBy([](const LooseSite& one) { return one.place() + one.anchor.head; });
    pairing.pairBy([](const LooseSite& one) { return one.subject().empty() ? "" : one.place(); });
    return pairing.take();
}

} // namespace crosshatch
