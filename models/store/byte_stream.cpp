#include "models/store/byte_stream.h"

#include <zstd.h>

#include <algorithm>
#include <memory>

namespace crosshatch {
namespace {

constexpr int compressionLevel = 2;
/// Far above any blob that is written, and below what a damaged header could ask for.
constexpr unsigned long long largestBlob = 1ULL << 32;
/// zstd takes four bytes at the least for a block of 128 KiB.
constexpr unsigned long long largestRatio = 1ULL << 15;
constexpr std::size_t longestNumberOf32Bits = 5;
/// A shorter section costs more than a code table of its own saves.
constexpr std::size_t shortestSection = 256;

} // namespace

void ByteWriter::numbers(std::span<const std::uint32_t> values)
{
    const auto start = m_pending.size();
    m_pending.resize(start + longestNumberOf32Bits * values.size());
    char* end = m_pending.data() + start;
    for (std::uint32_t value : values) {
        for (; value >= 0x80; value >>= 7)
            *end++ = static_cast<char>(value | 0x80);
        *end++ = static_cast<char>(value);
    }
    m_pending.resize(static_cast<std::size_t>(end - m_pending.data()));
    if (values.size() >= shortestSection)
        m_sectionEnds.push_back(m_pending.size());
}

std::string ByteWriter::compressed() const
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compressionLevel);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), m_pending.size());

    const auto room =
        ZSTD_compressBound(m_pending.size()) + m_sectionEnds.size() * ZSTD_compressBound(0);
    const auto frame = std::make_unique_for_overwrite<char[]>(room);
    ZSTD_outBuffer output{frame.get(), room, 0};
    ZSTD_inBuffer input{m_pending.data(), 0, 0};
    const auto compressUpTo = [&](std::size_t end, ZSTD_EndDirective directive) {
        input.size = end;
        if (const auto left = ZSTD_compressStream2(context.get(), &output, &input, directive))
            throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(left));
    };
    for (const std::size_t end : m_sectionEnds)
        compressUpTo(end, ZSTD_e_flush);
    compressUpTo(m_pending.size(), ZSTD_e_end);
    return {frame.get(), output.pos};
}

ByteReader::ByteReader(std::string_view compressed)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
    if (size > std::min(largestBlob, largestRatio * compressed.size()))
        throw DamagedBlob("a block has no valid header");
    m_bytes.resize(size);
    const auto status = ZSTD_decompressDCtx(context.get(), m_bytes.data(), m_bytes.size(),
                                            compressed.data(), compressed.size());
    if (ZSTD_isError(status))
        throw DamagedBlob(ZSTD_getErrorName(status));
}

bool ByteReader::numbers(std::span<std::uint32_t> values, std::uint64_t limit)
{
    std::uint64_t largest = 0;
    // A copy, which the compiler can keep in a register.
    auto at = m_position;
    for (std::uint32_t& value : values) {
        std::uint64_t read = at < m_bytes.size() ? static_cast<unsigned char>(m_bytes[at]) : 0x80;
        if (read < 0x80) {
            ++at;
        } else {
            m_position = at;
            read = number();
            at = m_position;
        }
        largest = std::max(largest, read);
        value = static_cast<std::uint32_t>(read);
    }
    m_position = at;
    return values.empty() || largest < limit;
}

std::size_t ByteReader::count()
{
    const auto value = number();
    if (value > bytesLeft())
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
