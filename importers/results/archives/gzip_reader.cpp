#include "importers/results/archives/gzip_reader.h"

#include <zlib.h>

#include <algorithm>
#include <limits>
#include <new>

namespace crosshatch {

GzipReader::GzipReader(ByteSource& source, std::function<void(std::size_t)> onUnpacked)
    : m_source(source),
      m_onUnpacked(std::move(onUnpacked)),
      m_block(32 * 1024),
      m_stream(std::make_unique<z_stream>())
{
    constexpr int gzipFraming = 16;
    if (inflateInit2(m_stream.get(), MAX_WBITS + gzipFraming) != Z_OK)
        throw std::bad_alloc();
}

GzipReader::~GzipReader()
{
    inflateEnd(m_stream.get());
}

std::size_t GzipReader::read(std::span<char> buffer)
{
    std::size_t filled = 0;
    while (filled < buffer.size() && !m_hasEnded) {
        // With no input left, zlib may still hold output.
        hasInput();
        const auto room = static_cast<uInt>(
            std::min<std::size_t>(buffer.size() - filled, std::numeric_limits<uInt>::max()));
        m_stream->next_out = reinterpret_cast<Bytef*>(buffer.data() + filled);
        m_stream->avail_out = room;
        const int status = inflate(m_stream.get(), Z_NO_FLUSH);
        filled += room - m_stream->avail_out;
        if (status == Z_STREAM_END) {
            beginNextMember();
        } else if (status == Z_BUF_ERROR) {
            end("the archive is damaged or cut off (the gzip data ends early)");
        } else if (status != Z_OK) {
            m_isCorrupt = m_hasEnded = true;
            m_fault = "the archive is damaged (gzip: "
                      + std::string(m_stream->msg ? m_stream->msg : zError(status)) + ")";
        }
    }
    m_onUnpacked(filled);
    return filled;
}

bool GzipReader::hasInput()
{
    if (m_stream->avail_in == 0) {
        m_stream->avail_in = static_cast<uInt>(m_source.read(m_block));
        m_stream->next_in = reinterpret_cast<Bytef*>(m_block.data());
    }
    return m_stream->avail_in > 0;
}

void GzipReader::beginNextMember()
{
    // tar pads what it writes to a pipe with zeros.
    for (; hasInput() && *m_stream->next_in == 0; --m_stream->avail_in)
        ++m_stream->next_in;
    constexpr Bytef firstOfSignature = 0x1F;
    if (m_stream->avail_in == 0)
        end("");
    else if (*m_stream->next_in != firstOfSignature)
        end(std::string(bytesAfterPackedData));
    else
        inflateReset(m_stream.get());
}

void GzipReader::end(std::string fault)
{
    m_hasEnded = true;
    m_fault = m_source.fault().empty() ? std::move(fault) : m_source.fault();
}

} // namespace crosshatch
