#include "importers/history/origin_finder.h"

#include "importers/history/step_back.h"

#include <utility>

namespace crosshatch {
namespace {

using Certainty = Origin::Certainty;

/// Where one of the sites that were asked for has got to.
struct Trail {
    std::size_t site = 0;
    ByteSpan bytes;
};

using Trails = std::vector<Trail>;

void keepOnlyId(CommitInfo& commit)
{
    commit = {commit.id};
}

/// Follows the sites of one file back. They part where some came from another file or branch.
class OriginWalk {
public:
    OriginWalk(FileHistory& history, const OriginMemory& memory, std::stop_token stop)
        : m_history(history), m_memory(memory), m_stop(std::move(stop))
    {
    }

    std::vector<Origin> run(const FileAt& start, const std::vector<ByteSpan>& sites)
    {
        m_origins.assign(sites.size(), {});
        Trails& trails = m_open[start];
        for (const ByteSpan bytes : sites)
            trails.push_back({trails.size(), bytes});
        if (start.commit.empty())
            stepOnce();
        // What is kept is of the newest commits, where the next question will start too.
        std::map<FileAt, Trails> committed;
        for (auto& [file, ofFile] : std::exchange(m_open, {})) {
            Trails& all = committed[m_history.lastChange(file, m_stop)];
            all.insert(all.end(), ofFile.begin(), ofFile.end());
        }
        for (auto& [file, ofFile] : committed)
            followAndKeep(file, std::move(ofFile));
        return std::move(m_origins);
    }

private:
    void followAndKeep(const FileAt& file, Trails trails)
    {
        KnownOrigins known = recall(file, trails);
        if (trails.empty())
            return;
        step(file, trails);
        while (!m_open.empty())
            stepOnce();
        if (!m_memory.keep)
            return;
        for (const Trail& trail : trails) {
            Origin origin = m_origins[trail.site];
            // A clone may be deepened later.
            if (origin.certainty != Certainty::Exact)
                continue;
            keepOnlyId(origin.commit);
            std::erase_if(origin.scopeChanges, [](auto& one) { return one.commit.id.empty(); });
            for (ScopeChange& change : origin.scopeChanges)
                keepOnlyId(change.commit);
            known[trail.bytes.begin] = std::move(origin);
        }
        m_memory.keep(file, known);
    }

    /// Ends the trails whose origins are known from there on.
    KnownOrigins recall(const FileAt& file, Trails& trails)
    {
        if (!m_memory.recall || file.commit.empty())
            return {};
        KnownOrigins known = m_memory.recall(file);
        std::erase_if(trails, [&](const Trail& trail) {
            const auto found = known.find(trail.bytes.begin);
            return found != known.end() && adopt(m_origins[trail.site], found->second);
        });
        return known;
    }

    /// False if it was found in a clone that has commits which this one lacks.
    bool adopt(Origin& origin, Origin known)
    {
        try {
            known.commit = m_history.describe(known.commit.id);
            for (ScopeChange& change : known.scopeChanges)
                change.commit = m_history.describe(change.commit.id);
        } catch (const MissingObject&) {
            return false;
        }
        auto& changes = known.scopeChanges;
        changes.insert(changes.begin(), origin.scopeChanges.begin(), origin.scopeChanges.end());
        origin = std::move(known);
        return true;
    }

    void stepOnce()
    {
        auto open = m_open.extract(m_open.begin());
        const FileAt file = m_history.lastChange(open.key(), m_stop);
        recall(file, open.mapped());
        step(file, std::move(open.mapped()));
    }

    void step(const FileAt& file, Trails trails)
    {
        std::vector<bool> isUnsure(m_origins.size());
        for (const std::string& parent : m_history.parentsOf(file.commit)) {
            if (!trails.empty())
                trails = handTo(parent, file, trails, isUnsure);
        }
        for (const Trail& trail : trails)
            end(file, trail, isUnsure[trail.site]);
    }

    /// Returns those that the parent does not have, or not surely.
    Trails handTo(const std::string& parent, const FileAt& file, const Trails& trails,
                  std::vector<bool>& isUnsure)
    {
        std::unique_ptr<StepBack> back;
        std::map<std::string, Trails> byPath;
        Trails left;
        bool isMissing = false;
        for (const Trail& trail : trails) {
            throwIfStopped(m_stop);
            std::optional<EarlierSelf> earlier;
            try {
                if (!back && !std::exchange(isMissing, true))
                    back = std::make_unique<StepBack>(m_history, file, parent, trails.size());
                if (back)
                    earlier = back->find(trail.bytes);
                else
                    isUnsure[trail.site] = true;
            } catch (const MissingObject&) {
                isUnsure[trail.site] = true;
            } catch (const Untraceable&) {
                isUnsure[trail.site] = true;
            }
            if (!earlier) {
                left.push_back(trail);
                continue;
            }
            byPath[earlier->path].push_back({trail.site, earlier->bytes});
            if (const auto& texts = earlier->rescoped)
                m_origins[trail.site].scopeChanges.push_back(
                    {m_history.describe(file.commit), texts->first, texts->second});
        }
        for (const auto& [path, moved] : byPath) {
            Trails& all = m_open[{parent, path.empty() ? file.path : path}];
            all.insert(all.end(), moved.begin(), moved.end());
        }
        return left;
    }

    void end(const FileAt& file, const Trail& trail, bool isUnsure)
    {
        Origin& origin = m_origins[trail.site];
        if (file.commit.empty()) {
            origin.certainty = isUnsure ? Certainty::NoHistory : Certainty::NotCommitted;
        } else {
            origin.certainty = isUnsure ? Certainty::AtOrBefore : Certainty::Exact;
            origin.commit = m_history.describe(file.commit);
        }
        origin.path = file.path;
        origin.line = siteFormatOf(file.path) == SiteFormat::Marker
                          ? 1
                          : m_history.version(file)->lineAt(trail.bytes.begin);
    }

    FileHistory& m_history;
    const OriginMemory& m_memory;
    std::stop_token m_stop;
    std::vector<Origin> m_origins;
    std::map<FileAt, Trails> m_open;
};

} // namespace

std::vector<Origin> findOrigins(FileHistory& history, std::span<const Location> sites,
                                const OriginMemory& memory, const std::stop_token& stop)
{
    // One site may be asked for many times, once for each of its cells.
    std::map<std::string_view, std::map<std::uint32_t, std::vector<std::size_t>>> byFile;
    for (std::size_t at = 0; at < sites.size(); ++at) {
        if (sites[at].file->inRepository)
            byFile[sites[at].file->path][sites[at].begin].push_back(at);
    }
    std::vector<Origin> origins(sites.size());
    for (const auto& [path, places] : byFile) {
        const auto start = history.startOf(*sites[places.begin()->second.front()].file);
        if (!start)
            continue;
        std::vector<ByteSpan> spans;
        spans.reserve(places.size());
        for (const auto& [begin, askers] : places)
            spans.push_back({begin, sites[askers.front()].end});
        const auto found = OriginWalk(history, memory, stop).run(*start, spans);
        for (auto origin = found.begin(); const auto& [begin, askers] : places) {
            for (const std::size_t at : askers)
                origins[at] = *origin;
            ++origin;
        }
    }
    return origins;
}

} // namespace crosshatch
