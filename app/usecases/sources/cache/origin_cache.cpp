#include "app/usecases/sources/cache/origin_cache.h"

#include "models/store/byte_stream.h"

namespace crosshatch {
namespace {

CacheKey keyOfOrigins(const FileAt& file)
{
    return CacheKey().add("origins").add(file.commit).add(file.path);
}

std::string encodeOrigins(const KnownOrigins& origins)
{
    ByteWriter writer;
    for (const auto& [begin, origin] : origins) {
        writer.number(begin);
        writer.text(origin.commit.id);
        writer.text(origin.path);
        writer.number(origin.line);
        writer.number(origin.scopeChanges.size());
        for (const auto& [commit, before, after] : origin.scopeChanges) {
            writer.text(commit.id);
            writer.text(before);
            writer.text(after);
        }
    }
    return writer.compressed();
}

KnownOrigins decodeOrigins(std::string_view bytes)
{
    ByteReader reader(bytes);
    KnownOrigins origins;
    while (!reader.atEnd()) {
        const auto begin = static_cast<std::uint32_t>(reader.number());
        Origin& origin = origins.try_emplace(origins.end(), begin)->second;
        origin.certainty = Origin::Certainty::Exact;
        origin.commit.id = reader.text();
        origin.path = reader.text();
        origin.line = static_cast<std::uint32_t>(reader.number());
        origin.scopeChanges.resize(reader.count());
        for (auto& [commit, before, after] : origin.scopeChanges) {
            commit.id = reader.text();
            before = reader.text();
            after = reader.text();
        }
    }
    return origins;
}

} // namespace

OriginMemory originMemoryIn(const DiskCache& disk)
{
    return {[disk](const FileAt& file) {
                try {
                    const auto bytes = disk.read(keyOfOrigins(file));
                    return bytes ? decodeOrigins(*bytes) : KnownOrigins();
                } catch (const DamagedBlob&) {
                    return KnownOrigins();
                }
            },
            [disk](const FileAt& file, const KnownOrigins& origins) {
                if (!origins.empty())
                    disk.write(keyOfOrigins(file), encodeOrigins(origins));
            }};
}

} // namespace crosshatch
