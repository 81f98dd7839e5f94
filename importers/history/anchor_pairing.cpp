#include "importers/history/anchor_pairing.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

using Anchors = std::vector<const Anchor*>;

constexpr double alike = 0.6;

bool sameOwner(const Anchor& left, const Anchor& right)
{
    return left.owner == right.owner && left.container == right.container;
}

bool sameMeaning(const Anchor& left, const Anchor& right)
{
    return left.head == right.head && left.meaning == right.meaning && left.guard == right.guard;
}

Anchors twinsIn(const FileVersion& file, const Anchor& site)
{
    Anchors twins = file.namesakesOf(site);
    std::erase_if(twins, [&](const Anchor* other) {
        return !sameMeaning(*other, site) || !sameOwner(*other, site);
    });
    return twins;
}

/// How many of the anchors just before and after the two are the same.
int sharedNeighbours(const FileVersion& leftFile, const Anchor* left, const FileVersion& rightFile,
                     const Anchor* right)
{
    const auto& lefts = leftFile.anchors().anchors;
    const auto& rights = rightFile.anchors().anchors;
    const bool before =
        left != &lefts.front() && right != &rights.front() && sameMeaning(left[-1], right[-1]);
    const bool after =
        left != &lefts.back() && right != &rights.back() && sameMeaning(left[1], right[1]);
    return int{before} + int{after};
}

/// Of equal sites, those whose surroundings agree belong together, and the rest pair in order.
const Anchor* partnerOf(const Anchor& site, const FileVersion& file, const FileVersion& otherFile)
{
    Anchors ours = twinsIn(file, site);
    Anchors theirs = twinsIn(otherFile, site);
    for (int needed = ours.size() == theirs.size() ? 0 : 2; needed >= 0; --needed) {
        for (const Anchor*& one : ours) {
            const auto partner = std::ranges::find_if(theirs, [&](const Anchor* other) {
                return one && sharedNeighbours(file, one, otherFile, other) >= needed;
            });
            if (partner == theirs.end())
                continue;
            if (one == &site)
                return *partner;
            theirs.erase(partner);
            one = nullptr;
        }
    }
    return nullptr;
}

bool wasRemoved(const Anchor& old, const FileChange& change)
{
    return !partnerOf(old, *change.before, *change.after);
}

bool hasOwner(const FileVersion& file, const Anchor& anchor)
{
    return file.anchors().owners.contains({anchor.container, anchor.owner});
}

bool isAllowList(const Anchor& entry)
{
    const auto list = lowered(entry.owner.substr(0, entry.owner.find('/')));
    return contains(list, "allow") || contains(list, "white") || list.starts_with("enable")
           || list.starts_with("supported");
}

/// A site that goes from one test to another, both of which stay, skips something new.
bool ownerMoved(const Anchor& site, const FileChange& own, const Anchor& old,
                const FileChange& other)
{
    const bool arrived = !hasOwner(*own.before, site);
    const bool left = !hasOwner(*other.after, old);
    if (site.isEntry && isAllowList(site) != isAllowList(old))
        return false;
    if (site.owner == old.owner || site.isEntry)
        return arrived || left;
    return arrived && left
           && similarity(own.after->ownerText(site), other.before->ownerText(old)) >= alike;
}

/// A site that goes from one device to another skips something new.
bool mayShareDevice(const Anchor& left, const Anchor& right)
{
    const auto theirs = split(right.devices, " ");
    const auto ours = split(left.devices, " ");
    return ours.empty() || theirs.empty() || std::ranges::find_first_of(ours, theirs) != ours.end();
}

bool expectsFailure(const Anchor& anchor)
{
    const auto words = anchor.head + " " + anchor.meaning;
    return containsCaseBlind(words, "xfail") || containsCaseBlind(words, "expectedfail");
}

/// The words of a decorator's name that tell it from others, such as "gpu" in `requiresGPU`.
std::set<std::string> tellingWords(std::string_view name)
{
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool startsWord =
            at > 0 && isUpper(name[at])
            && (isLower(name[at - 1]) || (at + 1 < name.size() && isLower(name[at + 1])));
        spaced.append(startsWord ? "_" : "").push_back(toLower(name[at]));
    }
    const auto words = split(spaced, "_");
    std::set<std::string> telling(words.begin(), words.end());
    for (const char* plain : {"skip", "skipif", "if", "unless", "on", "no", "not", "without",
                              "requires", "require", "needs", "need", "mark"})
        telling.erase(plain);
    return telling;
}

/// Whether a decorator or call of another name is the same gate: it gives the same reason, or its
/// helper was renamed throughout the file.
bool isRespelled(const Anchor& old, const Anchor& site, const FileChange& own)
{
    if (old.isEntry || old.head == site.head)
        return false;
    const auto ours = tellingWords(site.head);
    const auto theirs = tellingWords(old.head);
    const auto namesDevice = [](const std::set<std::string>& words) {
        return std::ranges::any_of(words, [](auto& word) { return isKnownBackend(word); });
    };
    if (!site.reason.empty() && site.reason == old.reason)
        return ours == theirs || !namesDevice(ours) || !namesDevice(theirs);
    return !ours.empty() && ours == theirs && !contains(own.after->text(), "@" + old.head)
           && !contains(own.before->text(), "@" + site.head);
}

/// Higher for a likelier earlier self; below `alike` for none.
double editScore(const Anchor& old, const Anchor& site)
{
    const bool sameReason = !site.reason.empty() && old.reason == site.reason;
    // An entry is known by what it names, whatever narrows it.
    const bool namesTheSame = site.isEntry
                              && (!site.subject.empty() || old.meaning == site.meaning
                                  || !site.meaning.starts_with(site.head + " "));
    return similarity(old.meaning + old.guard, site.meaning + site.guard)
           + (sameReason || namesTheSame ? 1 : 0);
}

} // namespace

const Anchor* findKept(const Anchor& site, const FileChange& own)
{
    return partnerOf(site, *own.after, *own.before);
}

const Anchor* findMoved(const Anchor& site, const FileChange& own, const FileChange& other)
{
    Anchors candidates;
    for (const Anchor* old : other.before->namesakesOf(site)) {
        if (sameMeaning(*old, site) && wasRemoved(*old, other)
            && ownerMoved(site, own, *old, other))
            candidates.push_back(old);
    }
    // Several lists may have moved at once, each with this entry.
    const auto likeness = [&](const Anchor* old) {
        return std::tuple(old->owner == site.owner, old->container == site.container,
                          similarity(own.after->ownerText(site), other.before->ownerText(*old)));
    };
    if (candidates.empty())
        return nullptr;
    const Anchor& best =
        candidates.size() == 1 ? *candidates[0] : *std::ranges::max(candidates, {}, likeness);
    // Duplicates move in their order, and one more than there were is new.
    std::erase_if(candidates, [&](const Anchor* old) { return !sameOwner(*old, best); });
    auto arrivals = twinsIn(*own.after, site);
    std::erase_if(arrivals, [&](const Anchor* one) { return findKept(*one, own) != nullptr; });
    const auto rank =
        static_cast<std::size_t>(std::ranges::find(arrivals, &site) - arrivals.begin());
    return rank < candidates.size() ? candidates[rank] : nullptr;
}

const Anchor* findEdited(const Anchor& site, const FileChange& own)
{
    Anchors candidates = own.before->namesakesOf(site);
    if (!site.isEntry) {
        for (const Anchor& old : own.before->anchors().anchors) {
            if (sameOwner(old, site) && isRespelled(old, site, own))
                candidates.push_back(&old);
        }
    }
    const Anchor* best = nullptr;
    double bestScore = 0;
    for (const Anchor* old : candidates) {
        if (!sameOwner(*old, site) || !mayShareDevice(*old, site)
            || expectsFailure(*old) != expectsFailure(site) || !wasRemoved(*old, own))
            continue;
        const double score = editScore(*old, site) + (old->head == site.head ? 0 : alike);
        if (score >= alike && score > bestScore) {
            best = old;
            bestScore = score;
        }
    }
    return best;
}

bool differInScope(const Anchor& old, const Anchor& site)
{
    if (sameMeaning(old, site))
        return false;
    const auto arguments = [](const Anchor& anchor) {
        const auto& words = anchor.meaning;
        return words.starts_with(anchor.head + " ") ? words.substr(anchor.head.size()) : words;
    };
    return arguments(old) != arguments(site) || old.guard != site.guard
           || tellingWords(old.head) != tellingWords(site.head);
}

} // namespace crosshatch
