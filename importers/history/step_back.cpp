#include "importers/history/step_back.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A line diff may match a decorator with its twin above the next test, so stay this far from it.
constexpr std::uint32_t marginLines = 12;
constexpr double likenessOfACopy = 0.7;
/// Up to this many sites, searching a list's text for each is quicker than reading all its keys.
constexpr std::size_t fewSites = 16;

std::optional<std::uint32_t> onlyPlaceOf(std::string_view part, std::string_view text)
{
    const auto first = part.empty() ? text.npos : placeOf(part, text);
    if (first == text.npos || placeOf(part, text, first + 1) != text.npos)
        return std::nullopt;
    return static_cast<std::uint32_t>(first);
}

std::string_view textOf(const FileVersion& file, ByteSpan bytes)
{
    return std::string_view(file.text()).substr(bytes.begin, bytes.end - bytes.begin);
}

bool hasWordsOf(const FileVersion& file, std::string_view site)
{
    return std::ranges::all_of(split(site, " \t\r\n()[]{},.:='\"@"),
                               [&](auto word) { return contains(file.text(), word); });
}

} // namespace

StepBack::StepBack(FileHistory& history, FileAt file, std::string parent, std::size_t siteCount)
    : m_history(history),
      m_file(std::move(file)),
      m_parent(std::move(parent)),
      m_format(siteFormatOf(m_file.path)),
      m_siteCount(siteCount)
{
    if (m_format != SiteFormat::Marker) {
        m_own.after = history.version(m_file);
        m_own.before = history.version({m_parent, m_file.path});
        m_isUnchanged = m_own.before->text() == m_own.after->text();
    }
}

std::optional<EarlierSelf> StepBack::find(ByteSpan site)
{
    if (m_format == SiteFormat::Marker)
        return findMarker();
    if (const auto offset = findUnmoved(site))
        return EarlierSelf{"", {*offset, *offset + (site.end - site.begin)}};

    const Anchor* anchor = m_own.after->anchorAt(site.begin, site.end);
    if (!anchor)
        return findByLine(site);
    const Anchor* old = findKept(*anchor, m_own);
    old = old ? old : findMoved(*anchor, m_own, m_own);
    old = old ? old : findEdited(*anchor, m_own);
    if (old)
        return paired(*anchor, *old, *m_own.before);
    if (auto moved = findInChangedFiles(*anchor))
        return moved;
    if (m_own.before->text().empty())
        return findInOriginal(*anchor);
    // The parent's file has a syntax error, and the site may be in the part that was not read.
    if (m_own.before->anchors().partial && !m_own.after->anchors().partial
        && hasWordsOf(*m_own.before, textOf(*m_own.after, site)))
        throw Untraceable();
    return std::nullopt;
}

/// A marker is its name. One that changes between skip and xfail is new.
std::optional<EarlierSelf> StepBack::findMarker()
{
    if (!m_history.repository().fileAt(m_parent, m_file.path).blob.empty())
        return EarlierSelf{};
    const auto nameOf = [](std::string_view path) {
        return std::pair(afterLast(beforeLast(path, '/'), '/'), afterLast(path, '/'));
    };
    for (const ChangedFile& other : m_history.changedBeside(m_file, m_parent)) {
        if (other.after.empty() && nameOf(other.path) == nameOf(m_file.path))
            return EarlierSelf{other.path};
    }
    return std::nullopt;
}

/// Spares most revisions a parse.
std::optional<std::uint32_t> StepBack::findUnmoved(ByteSpan site)
{
    const auto& [before, after] = m_own;
    if (m_isUnchanged)
        return site.begin;
    if (m_format == SiteFormat::Json) {
        if (m_siteCount > fewSites)
            return std::nullopt;
        const auto text = textOf(*after, site);
        return onlyPlaceOf(text, after->text()) ? onlyPlaceOf(text, before->text()) : std::nullopt;
    }
    if (!m_unchanged)
        m_unchanged.emplace(before->text(), after->text(), marginLines);
    return m_unchanged->earlierOffset(site.begin, site.end);
}

/// For a site of a shape that has no anchor. Its first line stands for it.
std::optional<EarlierSelf> StepBack::findByLine(ByteSpan site)
{
    if (!m_ownByLine) {
        m_ownByLine = {std::make_shared<FileVersion>(m_own.before->text(), SiteFormat::Lines),
                       std::make_shared<FileVersion>(m_own.after->text(), SiteFormat::Lines)};
    }
    const Anchor* line = m_ownByLine->after->anchorAt(site.begin, site.end);
    if (const Anchor* old = line ? findKept(*line, *m_ownByLine) : nullptr) {
        const auto begin = std::min(old->begin + (site.begin - line->begin), old->end - 1);
        return EarlierSelf{"", {begin, std::min(begin + (site.end - site.begin), old->end)}};
    }
    // Lines do not survive a formatter or a move, so their absence proves little.
    const auto text = textOf(*m_own.after, site);
    const auto hasIt = [&](const ChangedFile& other) {
        return hasWordsOf(*m_history.version({m_parent, other.path}), text);
    };
    if (hasWordsOf(*m_own.before, text)
        || std::ranges::any_of(m_history.changedBeside(m_file, m_parent), hasIt))
        throw Untraceable();
    return std::nullopt;
}

std::optional<EarlierSelf> StepBack::findInChangedFiles(const Anchor& site)
{
    if (!m_changed) {
        auto files = m_history.changedBeside(m_file, m_parent);
        std::vector<Neighbour> changed(files.size());
        // Threads that meet at one large commit start at different files, and so share the work.
        const std::size_t start = std::hash<std::string>()(m_file.path) % (files.size() + 1);
        for (std::size_t step = 0; step < files.size(); ++step) {
            const std::size_t at = (start + step) % files.size();
            auto removed = m_history.removedFrom({m_file.commit, files[at].path}, m_parent);
            changed[at] = {std::move(files[at].path), std::move(removed)};
        }
        m_changed = std::move(changed);
    }
    std::optional<EarlierSelf> best;
    double bestLikeness = -1;
    // Only in a renamed file may a site also have been edited.
    const bool isNewFile = m_own.before->text().empty();
    const auto isAlike = [&](const Anchor* old) {
        return isNewFile || old->meaning == site.meaning;
    };
    for (auto& [path, removed, other] : *m_changed) {
        if (!removed->mayHold(site) || std::ranges::none_of(removed->namesakesOf(site), isAlike))
            continue;
        if (!other.after)
            other = {m_history.version({m_parent, path}), m_history.version({m_file.commit, path})};
        const Anchor* old = findMoved(site, m_own, other);
        // A renamed file may have had its sites adjusted on the way.
        if (!old && isNewFile && other.after->text().empty())
            old = findEdited(site, {other.before, m_own.after});
        if (!old)
            continue;
        const double likeness = m_changed->size() == 1 ? 0
                                                       : similarity(other.before->ownerText(*old),
                                                                    m_own.after->ownerText(site));
        if (likeness > bestLikeness) {
            best = paired(site, *old, *other.before, path);
            bestLikeness = likeness;
        }
    }
    return best;
}

std::optional<EarlierSelf> StepBack::findInOriginal(const Anchor& site)
{
    if (!m_originals) {
        decltype(m_originals)::value_type originals;
        // Reading every file of a large tree would take seconds; copies keep their name or folder.
        for (const std::string& path : m_history.repository().files(m_parent)) {
            if (afterLast(path, '.') == afterLast(m_file.path, '.')
                && (afterLast(path, '/') == afterLast(m_file.path, '/')
                    || beforeLast(path, '/') == beforeLast(m_file.path, '/')))
                originals[path] = {m_history.version({m_parent, path}), -1};
        }
        m_originals = std::move(originals);
    }
    std::optional<EarlierSelf> best;
    double bestLikeness = likenessOfACopy;
    for (auto& [path, known] : *m_originals) {
        auto& [original, likeness] = known;
        if (likeness < 0) {
            if (!contains(original->text(), site.owner.substr(0, site.owner.find('/')))
                || !original->mayHold(site))
                continue;
            likeness = similarity(original->text(), m_own.after->text());
        }
        if (const Anchor* old =
                likeness > bestLikeness ? findKept(site, {original, m_own.after}) : nullptr) {
            best = paired(site, *old, *original, path);
            bestLikeness = likeness;
        }
    }
    return best;
}

EarlierSelf StepBack::paired(const Anchor& site, const Anchor& old, const FileVersion& oldFile,
                             std::string oldPath) const
{
    EarlierSelf earlier{std::move(oldPath), {old.begin, old.end}};
    if (differInScope(old, site)) {
        const auto source = [&](const FileVersion& file, const Anchor& anchor) {
            const bool showsGuard = old.guard != site.guard && !anchor.guardText.empty();
            return (showsGuard ? "if " + std::string(anchor.guardText) + ": " : "")
                .append(textOf(file, {anchor.begin, anchor.end}));
        };
        earlier.rescoped = {source(oldFile, old), source(*m_own.after, site)};
    }
    return earlier;
}

} // namespace crosshatch
