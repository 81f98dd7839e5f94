#include "models/triage/failures/frame_sources.h"

#include "models/domain/text.h"

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

namespace crosshatch {
namespace {

bool endsWithPath(std::string_view whole, std::string_view end)
{
    return whole.ends_with(end)
           && (whole.size() == end.size() || whole[whole.size() - end.size() - 1] == '/');
}

FrameSource placeOfFrame(const std::shared_ptr<const SourceFile>& file, const TracebackFrame& frame)
{
    const std::string_view text = file->text;
    const auto distance = [&](const Location& place) {
        return std::max(place.line, frame.line) - std::min(place.line, frame.line);
    };
    FrameSource best{{file, 0, 0, 1, 1}, FrameSource::Fit::Different};
    Location place{file};
    for (std::size_t begin = 0; begin < text.size(); begin = place.end + 1) {
        place.begin = static_cast<std::uint32_t>(begin);
        place.end = static_cast<std::uint32_t>(std::min(text.find('\n', begin), text.size()));
        place.lastLine = ++place.line;
        const bool holdsCode = !frame.code.empty() && trimmed(place.text()).ends_with(frame.code);
        if (place.line == frame.line && (holdsCode || frame.code.empty()))
            return {place, FrameSource::Fit::Same};
        const auto fit = holdsCode ? FrameSource::Fit::Moved : FrameSource::Fit::Different;
        if (std::pair(fit, distance(place)) <= std::pair(best.fit, distance(best.location)))
            best = {place, fit};
    }
    return best;
}

} // namespace

FrameSources::FrameSources(SourceTrees trees) : m_trees(std::move(trees))
{
    for (std::size_t tree = 0; tree < m_trees.size(); ++tree) {
        for (const std::string& path : m_trees[tree]->files())
            m_files[std::string(afterLast(path, '/'))].push_back({tree, path});
    }
}

std::optional<FrameSource> FrameSources::find(const TracebackFrame& frame) const
{
    std::optional<FrameSource> best;
    std::tuple<FrameSource::Fit, std::size_t, std::size_t> bestRank;
    bool isTied = false;
    for (const Entry* entry : candidatesFor(frame.path)) {
        auto text = m_trees[entry->tree]->read(entry->path);
        if (!text)
            continue;
        const auto file = std::make_shared<SourceFile>(
            SourceFile{entry->path, std::move(*text), entry->tree == 0});
        const FrameSource found = placeOfFrame(file, frame);
        const auto unexplained =
            frame.path.size() - std::min(frame.path.size(), entry->path.size());
        const std::tuple rank(found.fit, unexplained, entry->tree);
        if (!best || rank <= bestRank) {
            isTied = best && rank == bestRank;
            best = found;
            bestRank = rank;
        }
    }
    return isTied ? std::nullopt : best;
}

std::vector<const FrameSources::Entry*> FrameSources::candidatesFor(std::string_view path) const
{
    constexpr std::string_view installed = "-packages/";
    if (const auto at = path.rfind(installed); at != path.npos)
        path.remove_prefix(at + installed.size());
    while (path.starts_with("../") || path.starts_with("./"))
        path.remove_prefix(path.find('/') + 1);
    std::vector<const Entry*> found;
    if (const auto namesakes = m_files.find(afterLast(path, '/')); namesakes != m_files.end()) {
        for (const Entry& entry : namesakes->second) {
            if (endsWithPath(path, entry.path) || endsWithPath(entry.path, path))
                found.push_back(&entry);
        }
    }
    return found;
}

} // namespace crosshatch
