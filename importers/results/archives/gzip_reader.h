#pragma once

#include "importers/results/archives/checked_source.h"

#include <vector>

struct z_stream_s;

namespace crosshatch {

/// The bytes of all members of a gzip file. libarchive would not verify their checksums.
class GzipReader final : public CheckedSource {
public:
    /// `onUnpacked` hears the size of each block, and may throw.
    GzipReader(ByteSource& source, std::function<void(std::size_t)> onUnpacked);
    GzipReader(const GzipReader&) = delete;
    GzipReader& operator=(const GzipReader&) = delete;
    ~GzipReader() override;

    std::size_t read(std::span<char> buffer) override;
    std::string fault() const override { return m_fault; }
    bool isCorrupt() const override { return m_isCorrupt; }

private:
    bool hasInput();
    void beginNextMember();
    void end(std::string fault);

    ByteSource& m_source;
    std::function<void(std::size_t)> m_onUnpacked;
    std::vector<char> m_block;
    std::unique_ptr<z_stream_s> m_stream;
    std::string m_fault;
    bool m_isCorrupt = false;
    bool m_hasEnded = false;
};

} // namespace crosshatch
