#include "importers/history/origin_finder.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using Certainty = Origin::Certainty;

constexpr std::size_t cachedVersionBytes = std::size_t{128} << 20;
constexpr double likenessOfACopy = 0.7;

/// The trail goes cold: what came before cannot be read, which does not make the site new.
struct Untraceable {};

/// Whether parsing the file could find the site in it.
bool mentions(const FileVersion& file, const Anchor& site)
{
    const auto inFile = [&](std::string_view word) { return contains(file.text(), word); };
    return inFile(site.head) && std::ranges::all_of(split(site.subject, " "), inFile);
}

} // namespace

OriginFinder::OriginFinder(Repository repository, std::string commit,
                           std::shared_ptr<const SourceTree> workingTree)
    : m_repository(std::move(repository)),
      m_commit(std::move(commit)),
      m_workingTree(std::move(workingTree))
{
}

Origin OriginFinder::find(const Location& site, const std::stop_token& stop)
{
    if (!site.file->inRepository)
        return {};
    const std::pair key(site.file->path, site.begin);
    if (const auto known = m_origins.find(key); known != m_origins.end())
        return known->second;
    // The file on disk may have been edited since the site was read from it.
    if (m_commit.empty() && !m_versions.contains(site.file->path))
        m_versions[site.file->path] = std::make_shared<FileVersion>(site.file->text);
    return m_origins[key] = walk({m_commit, site.file->path, site.begin, site.end}, stop);
}

Origin OriginFinder::walk(Position position, const std::stop_token& stop)
{
    for (;;) {
        throwIfStopped(stop);
        std::vector<std::string> parents;
        if (!position.commit.empty()) {
            position.commit = lastChange(position.commit, position.path, stop);
            parents = m_repository.parentsOf(position.commit);
        } else if (auto head = m_repository.head()) {
            parents.push_back(std::move(*head));
        }

        auto certainty = Certainty::Exact;
        std::optional<Position> earlier;
        for (const std::string& parent : parents) {
            try {
                earlier = earlier ? earlier : inParent(position, parent);
            } catch (const MissingObject&) {
                certainty = Certainty::AtOrBefore;
            } catch (const Untraceable&) {
                certainty = Certainty::AtOrBefore;
            }
        }
        if (!earlier && position.commit.empty())
            return {certainty == Certainty::Exact ? Certainty::NotCommitted : Certainty::NoHistory};
        if (!earlier)
            return {certainty, m_repository.describe(position.commit)};
        position = std::move(*earlier);
    }
}

std::string OriginFinder::lastChange(std::string commit, const std::string& path,
                                     const std::stop_token& stop)
{
    const Pair key(commit, path);
    if (const auto known = m_lastChanges.find(key); known != m_lastChanges.end())
        return known->second;
    const auto id = m_repository.blobAt(commit, path);
    const auto hasSameFile = [&](const std::string& parent) {
        try {
            return m_repository.blobAt(parent, path) == id;
        } catch (const MissingObject&) {
            return false;
        }
    };
    for (;;) {
        throwIfStopped(stop);
        const auto parents = m_repository.parentsOf(commit);
        const auto same = std::ranges::find_if(parents, hasSameFile);
        if (same == parents.end())
            return m_lastChanges[key] = commit;
        commit = *same;
    }
}

std::optional<OriginFinder::Position> OriginFinder::inParent(const Position& position,
                                                             const std::string& parent)
{
    const auto& [commit, path, begin, end] = position;
    const auto change = [&] {
        return FileChange{fileAt(parent, position.path), fileAt(position.commit, position.path)};
    };
    const Pair blobs(m_repository.blobAt(parent, path),
                     commit.empty() ? path : m_repository.blobAt(commit, path));
    if (!m_unchanged.contains(blobs)) {
        const FileChange own = change();
        m_unchanged.try_emplace(blobs, own.before->text(), own.after->text());
    }
    if (const auto offset = m_unchanged.at(blobs).earlierOffset(begin, end))
        return Position{parent, path, *offset, *offset + (end - begin)};

    const FileChange own = change();
    const Anchor* site = own.after->anchorAt(begin);
    if (!site)
        throw Untraceable();
    const Anchor* old = findKept(*site, own);
    old = old ? old : findMoved(*site, own, own);
    old = old ? old : findEdited(*site, own);
    if (old)
        return Position{parent, path, old->begin, old->end};
    if (auto moved = movedFromAnotherFile(*site, own, position, parent))
        return moved;
    if (blobs.first.empty())
        return copiedFromAnotherFile(*site, own, position, parent);
    // The parent's file has a syntax error, and the site may be in the part that was not read.
    if (own.before->anchors().partial && !own.after->anchors().partial
        && mentions(*own.before, *site))
        throw Untraceable();
    return std::nullopt;
}

std::optional<OriginFinder::Position> OriginFinder::movedFromAnotherFile(const Anchor& site,
                                                                         const FileChange& own,
                                                                         const Position& position,
                                                                         const std::string& parent)
{
    const Pair key(parent, position.commit);
    if (!m_changedFiles.contains(key)) {
        m_changedFiles[key] = position.commit.empty()
                                  ? m_repository.uncommittedChanges(parent)
                                  : m_repository.changes(parent, position.commit);
    }
    std::optional<Position> best;
    double bestLikeness = -1;
    for (const ChangedFile& file : m_changedFiles.at(key)) {
        if (file.path == position.path || file.before.empty()
            || !mentions(*blob(file.before), site))
            continue;
        const FileChange other{blob(file.before), fileAt(position.commit, file.path)};
        const Anchor* old = findMoved(site, own, other);
        // A renamed file may have had its sites adjusted on the way.
        if (!old && own.before->text().empty() && other.after->text().empty())
            old = findEdited(site, {other.before, own.after});
        if (!old)
            continue;
        const double likeness =
            similarity(other.before->ownerText(*old), own.after->ownerText(site));
        if (likeness > bestLikeness) {
            best = {parent, file.path, old->begin, old->end};
            bestLikeness = likeness;
        }
    }
    return best;
}

std::optional<OriginFinder::Position> OriginFinder::copiedFromAnotherFile(const Anchor& site,
                                                                          const FileChange& own,
                                                                          const Position& position,
                                                                          const std::string& parent)
{
    // Reading every file of a large tree would take seconds; copies keep their name or folder.
    std::optional<Position> best;
    double bestLikeness = likenessOfACopy;
    for (const std::string& path : m_repository.files(parent)) {
        if (afterLast(path, '/') != afterLast(position.path, '/')
            && beforeLast(path, '/') != beforeLast(position.path, '/'))
            continue;
        const auto original = fileAt(parent, path);
        if (!mentions(*original, site)
            || !contains(original->text(), site.owner.substr(0, site.owner.find('/'))))
            continue;
        const double likeness = similarity(original->text(), own.after->text());
        if (const Anchor* old =
                likeness > bestLikeness ? findKept(site, {original, own.after}) : nullptr) {
            best = {parent, path, old->begin, old->end};
            bestLikeness = likeness;
        }
    }
    return best;
}

FileVersionPtr OriginFinder::fileAt(const std::string& commit, const std::string& path)
{
    if (!commit.empty())
        return blob(m_repository.blobAt(commit, path));
    FileVersionPtr& version = m_versions[path];
    if (!version)
        version = std::make_shared<FileVersion>(m_workingTree->read(path).value_or(""));
    return version;
}

FileVersionPtr OriginFinder::blob(const std::string& id)
{
    if (const auto known = m_versions.find(id); known != m_versions.end())
        return known->second;
    auto version = std::make_shared<FileVersion>(id.empty() ? "" : m_repository.readBlob(id));
    m_versionBytes += version->text().size();
    if (m_versionBytes > cachedVersionBytes) {
        std::erase_if(m_versions, [](const auto& entry) { return !entry.first.ends_with(".py"); });
        m_versionBytes = 0;
    }
    return m_versions[id] = std::move(version);
}

} // namespace crosshatch
