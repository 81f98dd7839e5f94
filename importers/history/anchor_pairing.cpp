#include "importers/history/anchor_pairing.h"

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
    return left.head == right.head && left.meaning == right.meaning;
}

Anchors twinsIn(const FileVersion& file, const Anchor& site)
{
    Anchors twins;
    for (const Anchor& other : file.anchors().anchors) {
        if (sameMeaning(other, site) && sameOwner(other, site))
            twins.push_back(&other);
    }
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

/// A site that goes from one test to another, both of which stay, skips something new.
bool ownerMoved(const Anchor& site, const FileChange& own, const Anchor& old,
                const FileChange& other)
{
    const bool arrived = !hasOwner(*own.before, site);
    const bool left = !hasOwner(*other.after, old);
    if (site.owner == old.owner || site.isEntry)
        return arrived || left;
    return arrived && left
           && similarity(own.after->ownerText(site), other.before->ownerText(old)) >= alike;
}

} // namespace

const Anchor* findKept(const Anchor& site, const FileChange& own)
{
    return partnerOf(site, *own.after, *own.before);
}

const Anchor* findMoved(const Anchor& site, const FileChange& own, const FileChange& other)
{
    Anchors candidates;
    for (const Anchor& old : other.before->anchors().anchors) {
        if (sameMeaning(old, site) && wasRemoved(old, other) && ownerMoved(site, own, old, other))
            candidates.push_back(&old);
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
    const Anchor* best = nullptr;
    double bestScore = 0;
    for (const Anchor& old : own.before->anchors().anchors) {
        if (old.head != site.head || old.subject != site.subject || !sameOwner(old, site)
            || !wasRemoved(old, own))
            continue;
        const bool sameReason = !site.reason.empty() && old.reason == site.reason;
        const double score = similarity(old.meaning, site.meaning) + (sameReason ? 1 : 0);
        if (score >= alike && score > bestScore) {
            best = &old;
            bestScore = score;
        }
    }
    return best;
}

} // namespace crosshatch
