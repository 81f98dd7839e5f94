#include "models/store/blob_codec.h"

#include "models/store/byte_stream.h"

#include <limits>
#include <utility>

namespace crosshatch {
namespace {

constexpr std::size_t detailBlockBytes = 512 * 1024;
constexpr std::uint64_t retriedFlag = 8;

void writeStrings(ByteWriter& writer, const StringTable& table, std::uint32_t begin,
                  std::uint32_t end)
{
    writer.number(end - begin);
    for (auto id = begin; id < end; ++id)
        writer.text(table[id]);
}

void readStrings(ByteReader& reader, StringTable& table)
{
    for (auto remaining = reader.count(); remaining > 0; --remaining)
        table.append(reader.text());
}

template <typename Id>
Id readId(ByteReader& reader, std::size_t limit = std::numeric_limits<std::uint32_t>::max() + 1ULL)
{
    const auto value = reader.number();
    if (value >= limit)
        throw DamagedBlob("a result refers to something that is not there");
    return static_cast<Id>(value);
}

} // namespace

std::string encodeStrings(const StringTable& table, std::uint32_t begin, std::uint32_t end)
{
    ByteWriter writer;
    writeStrings(writer, table, begin, end);
    return writer.compressed();
}

void appendDecodedStrings(std::string_view blob, StringTable& table)
{
    ByteReader reader(blob);
    readStrings(reader, table);
}

std::string encodeTexts(const RunTexts& texts)
{
    ByteWriter writer;
    writer.number(texts.spellings.size());
    for (const Spelling& spelling : texts.spellings) {
        writer.text(spelling.file);
        writer.text(spelling.className);
        writer.text(spelling.device);
        writer.text(spelling.token);
        writer.number(spelling.tail);
    }
    writeStrings(writer, texts.messages, 1, texts.messages.size());
    writer.number(texts.reports.size());
    for (const ReportInfo& report : texts.reports) {
        writer.text(report.path);
        writer.text(report.digest);
        writer.number(static_cast<std::uint64_t>(report.startedAt));
        writer.number(report.damaged ? 1 : 0);
        writer.number(report.columns.size());
        for (const std::string& column : report.columns)
            writer.text(column);
    }
    for (const ReportInfo& report : texts.reports) {
        writer.number(raw(report.evidence));
        writer.number(report.partial ? 1 : 0);
        writer.number(static_cast<std::uint64_t>(report.job.id));
        writer.number(report.job.attempt);
        writer.text(report.job.name);
        writer.text(report.job.series);
        writer.text(report.job.runner);
    }
    return writer.compressed();
}

RunTexts decodeTexts(std::string_view blob)
{
    ByteReader reader(blob);
    RunTexts texts;
    texts.spellings.resize(reader.count());
    for (Spelling& spelling : texts.spellings) {
        spelling.file = reader.text();
        spelling.className = reader.text();
        spelling.device = reader.text();
        spelling.token = reader.text();
        spelling.tail = readId<std::uint32_t>(reader);
    }
    readStrings(reader, texts.messages);
    texts.reports.resize(reader.count());
    for (ReportInfo& report : texts.reports) {
        report.path = reader.text();
        report.digest = reader.text();
        report.startedAt = static_cast<std::int64_t>(reader.number());
        report.damaged = reader.number() != 0;
        report.columns.resize(reader.count());
        for (std::string& column : report.columns)
            column = reader.text();
    }
    // Before version 3 the blob ended here, and every report was JUnit of no known job.
    if (reader.atEnd())
        return texts;
    for (ReportInfo& report : texts.reports) {
        report.evidence = readId<Evidence>(reader, evidenceNames.size());
        report.partial = reader.number() != 0;
        report.job.id = static_cast<std::int64_t>(reader.number());
        report.job.attempt = readId<std::uint32_t>(reader);
        report.job.name = reader.text();
        report.job.series = reader.text();
        report.job.runner = reader.text();
    }
    return texts;
}

// Field by field rather than attempt by attempt: like values side by side compress far better.
std::string encodeAttempts(std::span<const Attempt> attempts)
{
    ByteWriter writer;
    writer.number(attempts.size());
    const auto writeField = [&](auto field) {
        for (const Attempt& attempt : attempts)
            writer.number(field(attempt));
    };
    std::uint32_t previous = 0;
    writeField([&](auto& one) { return raw(one.test) - std::exchange(previous, raw(one.test)); });
    writeField([](auto& one) { return raw(one.outcome) | (one.retried ? retriedFlag : 0); });
    writeField([](auto& one) { return raw(one.spelling); });
    writeField([](auto& one) { return raw(one.message); });
    writeField([](auto& one) { return raw(one.report); });
    writeField([](auto& one) { return raw(one.detail); });
    writeField([](auto& one) { return one.milliseconds; });
    return writer.compressed();
}

std::vector<Attempt> decodeAttempts(std::string_view blob, const RunTexts& texts)
{
    ByteReader reader(blob);
    std::vector<Attempt> attempts(reader.count());
    std::uint32_t test = 0;
    for (Attempt& attempt : attempts)
        attempt.test = TestId{test += readId<std::uint32_t>(reader)};
    for (Attempt& attempt : attempts) {
        const auto flags = readId<std::uint8_t>(reader, 2 * retriedFlag);
        attempt.outcome = static_cast<Outcome>(flags % retriedFlag);
        attempt.retried = flags >= retriedFlag;
    }
    for (Attempt& attempt : attempts)
        attempt.spelling = readId<SpellingId>(reader, texts.spellings.size());
    for (Attempt& attempt : attempts)
        attempt.message = readId<MessageId>(reader, texts.messages.size());
    for (Attempt& attempt : attempts)
        attempt.report = readId<ReportId>(reader, texts.reports.size());
    for (Attempt& attempt : attempts)
        attempt.detail = readId<DetailId>(reader);
    for (Attempt& attempt : attempts)
        attempt.milliseconds = readId<std::uint32_t>(reader);
    return attempts;
}

std::vector<DetailBlock> encodeDetails(const StringTable& details)
{
    std::vector<DetailBlock> blocks;
    for (std::uint32_t begin = 1, end = 1; begin < details.size(); begin = end) {
        for (std::size_t bytes = 0; end < details.size() && bytes < detailBlockBytes; ++end)
            bytes += details[end].size();
        blocks.push_back({DetailId{begin}, encodeStrings(details, begin, end)});
    }
    return blocks;
}

} // namespace crosshatch
