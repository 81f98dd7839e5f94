#include "models/store/byte_stream.h"

#include <zstd.h>

#include <memory>

namespace crosshatch {
namespace {

constexpr int compressionLevel = 2;
/// Far above any blob that is written, and below what a damaged header could ask for.
constexpr unsigned long long largestBlob = 1ULL << 32;

} // namespace

std::string ByteWriter::compressed() const
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compressionLevel);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(m_pending.size()), '\0');
    const auto size = ZSTD_compress2(context.get(), frame.data(), frame.size(), m_pending.data(),
                                     m_pending.size());
    if (ZSTD_isError(size))
        throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
    return frame.substr(0, size);
}

ByteReader::ByteReader(std::string_view compressed)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    if (size > largestBlob)
        throw DamagedBlob("a block has no valid header");
    m_bytes.resize(size);
    const auto status = ZSTD_decompressDCtx(context.get(), m_bytes.data(), m_bytes.size(),
                                            compressed.data(), compressed.size());
    if (ZSTD_isError(status))
        throw DamagedBlob(ZSTD_getErrorName(status));
}

std::size_t ByteReader::count()
{
    const auto value = number();
    if (value > m_bytes.size() - m_position)
        throw DamagedBlob("a block is shorter than it says");
    return value;
}

std::string_view ByteReader::text()
{
    const auto size = count();
    m_position += size;
    return std::string_view(m_bytes).substr(m_position - size, size);
}

} // namespace crosshatch
