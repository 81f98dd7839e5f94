#include "importers/results/text/transcoder.h"

#include "models/domain/text.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

namespace crosshatch {
namespace {

using namespace std::string_view_literals;

std::string declaredEncoding(std::string_view bytes)
{
    if (!bytes.starts_with("<?xml"))
        return {};
    const auto declaration = bytes.substr(0, bytes.find('>'));
    const auto at = declaration.find("encoding");
    if (at == std::string_view::npos)
        return {};
    const auto words = split(declaration.substr(at), " \t\r\n=\"'?");
    auto name = words.size() > 1 ? lowered(words[1]) : "";
    // The declaration was readable byte by byte, so a wide encoding named in it is out of date.
    return name.starts_with("utf") || name.starts_with("ucs") || name == "unicode" ? "" : name;
}

} // namespace

std::string detectEncoding(std::string_view firstBytes)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signatures{{
        {"\xEF\xBB\xBF"sv, "utf-8"},
        {"\xFF\xFE\0\0"sv, "utf-32le"},
        {"\0\0\xFE\xFF"sv, "utf-32be"},
        {"\xFF\xFE"sv, "utf-16le"},
        {"\xFE\xFF"sv, "utf-16be"},
        {"<\0\0\0"sv, "utf-32le"},
        {"\0\0\0<"sv, "utf-32be"},
        {"<\0"sv, "utf-16le"},
        {"\0<"sv, "utf-16be"},
    }};
    for (const auto& [signature, encoding] : signatures) {
        if (firstBytes.starts_with(signature))
            return std::string(encoding);
    }
    // Text that starts in ASCII shows a missing mark by its zero bytes.
    for (const std::size_t zero : {0, 1}) {
        bool fits = firstBytes.size() >= 16;
        for (std::size_t at = 0; fits && at < 16; ++at)
            fits = (firstBytes[at] == '\0') == (at % 2 == zero);
        if (fits)
            return zero == 0 ? "utf-16be" : "utf-16le";
    }
    return declaredEncoding(firstBytes);
}

std::optional<Transcoder> Transcoder::from(const std::string& encoding)
{
    void* descriptor = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(descriptor) == -1)
        return std::nullopt;
    const std::size_t unitSize = encoding.starts_with("utf-32")   ? 4
                                 : encoding.starts_with("utf-16") ? 2
                                                                  : 1;
    return Transcoder(descriptor, unitSize);
}

Transcoder::Transcoder(void* descriptor, std::size_t unitSize)
    : m_descriptor(descriptor, iconv_close), m_unitSize(unitSize)
{
}

std::string Transcoder::convert(std::string_view block)
{
    m_pending += block;
    char* input = m_pending.data();
    std::size_t inputLeft = m_pending.size();
    std::string text;
    std::array<char, 16384> buffer{};
    while (inputLeft > 0) {
        char* output = buffer.data();
        std::size_t outputLeft = buffer.size();
        const auto status = iconv(m_descriptor.get(), &input, &inputLeft, &output, &outputLeft);
        const int problem = status == static_cast<std::size_t>(-1) ? errno : 0;
        text.append(buffer.data(), output);
        if (problem == EILSEQ) {
            const auto skipped = std::min(m_unitSize, inputLeft);
            input += skipped;
            inputLeft -= skipped;
            text += "\uFFFD";
            m_sawInvalidBytes = true;
        } else if (problem != E2BIG) {
            break;
        }
    }
    m_pending.erase(0, m_pending.size() - inputLeft);
    return text;
}

} // namespace crosshatch
