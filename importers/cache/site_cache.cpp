#include "importers/cache/site_cache.h"

#include "models/store/byte_stream.h"

namespace crosshatch {

SiteCache::SiteCache(DiskCache disk, SourceTrees trees, std::string commit, std::string place)
    : m_disk(std::move(disk)),
      m_trees(std::move(trees)),
      m_commit(std::move(commit)),
      m_place(std::move(place))
{
}

template <typename Result>
std::optional<Result> SiteCache::recall(const CacheKey& question) const
{
    try {
        const auto entry = m_disk.read(keyOf(question));
        const auto sites = entry ? validated(*entry) : std::nullopt;
        return sites ? std::optional(decodeSites<Result>(*sites)) : std::nullopt;
    } catch (const DamagedBlob&) {
        return std::nullopt;
    } catch (const Error&) {
        // Reading the sources afresh will say what is wrong with them.
        return std::nullopt;
    }
}

template std::optional<Ledger> SiteCache::recall(const CacheKey&) const;
template std::optional<Explanations> SiteCache::recall(const CacheKey&) const;

void SiteCache::keep(const CacheKey& question, const EncodedSites& sites, const ReadLog& log) const
{
    auto answers = log.answers();
    if (!answers)
        return;
    ByteWriter writer;
    std::vector<ReadLog::Answers::key_type> checkedAsFiles;
    writer.number(sites.files.size());
    for (const auto& file : sites.files) {
        const auto digest = digestOf(file->text);
        auto source = answers->end();
        for (std::size_t tree = 0; source == answers->end() && tree < m_trees.size(); ++tree) {
            if (const auto found = answers->find({tree, file->path});
                found != answers->end() && found->second == digest)
                source = found;
        }
        // A marker, or a file with a patch laid over it, is in no tree as it is here.
        const bool isInTree = source != answers->end();
        if (isInTree)
            checkedAsFiles.push_back(source->first);
        writer.text(file->path);
        writer.number(file->inRepository ? 1 : 0);
        writer.number(isInTree ? source->first.first : m_trees.size());
        writer.text(isInTree ? digest : file->text);
    }
    for (const auto& asked : checkedAsFiles)
        answers->erase(asked);
    if (!m_commit.empty())
        std::erase_if(*answers, [](const auto& answer) { return answer.first.first == 0; });
    writer.number(answers->size());
    for (const auto& [asked, digest] : *answers) {
        writer.number(asked.first);
        writer.text(asked.second);
        writer.text(digest);
    }
    writer.text(sites.bytes);
    m_disk.write(keyOf(question), writer.compressed());
}

OriginMemory SiteCache::originMemory() const
{
    const auto keyOfFile = [](const FileAt& file) {
        return CacheKey().add("origins").add(file.commit).add(file.path);
    };
    return {[=, this](const FileAt& file) {
                try {
                    const auto bytes = m_disk.read(keyOfFile(file));
                    const auto origins = bytes ? decodeSites<SiteOrigins>({*bytes}) : SiteOrigins();
                    return KnownOrigins(origins.begin(), origins.end());
                } catch (const DamagedBlob&) {
                    return KnownOrigins();
                }
            },
            [=, this](const FileAt& file, const KnownOrigins& known) {
                if (const SiteOrigins origins(known.begin(), known.end()); !origins.empty())
                    m_disk.write(keyOfFile(file), encodeSites(origins).bytes);
            }};
}

std::optional<EncodedSites> SiteCache::validated(std::string_view entry) const
{
    ByteReader reader(entry);
    EncodedSites sites;
    for (auto count = reader.count(); count > 0; --count) {
        SourceFile file{std::string(reader.text())};
        file.inRepository = reader.number() != 0;
        const auto tree = reader.number();
        file.text = reader.text();
        if (tree < m_trees.size()) {
            auto text = m_trees[tree]->read(file.path);
            if (!text || digestOf(*text) != file.text)
                return std::nullopt;
            file.text = std::move(*text);
        }
        sites.files.push_back(std::make_shared<SourceFile>(std::move(file)));
    }
    for (auto count = reader.count(); count > 0; --count) {
        const auto tree = reader.number();
        const std::string path(reader.text());
        if (tree >= m_trees.size() || currentAnswer(*m_trees[tree], path) != reader.text())
            return std::nullopt;
    }
    sites.bytes = reader.text();
    return sites;
}

CacheKey SiteCache::keyOf(CacheKey question) const
{
    return question.add(m_commit).add(m_place).add(std::to_string(m_trees.size()));
}

} // namespace crosshatch
