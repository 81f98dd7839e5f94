#include "models/store/blob_codec.h"

#include "models/domain/parallel.h"
#include "models/store/byte_stream.h"
#include "models/store/recording_codec.h"

#include <optional>
#include <utility>

namespace crosshatch {
namespace {

constexpr std::size_t detailBlockBytes = 512 * 1024;
constexpr std::uint32_t retriedFlag = 8;
constexpr std::uint32_t supersededFlag = 16;
constexpr std::uint64_t anyId = 1ULL << 32;
constexpr const char* danglingId = "a result refers to something that is not there";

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
Id readId(ByteReader& reader, std::uint64_t limit = anyId)
{
    const auto value = reader.number();
    if (value >= limit)
        throw DamagedBlob(danglingId);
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

StringTable decodeChunksOfStrings(std::span<const std::string> blobs)
{
    std::vector<std::optional<ByteReader>> readers(blobs.size());
    forEachInParallel(blobs.size(), [&](std::size_t at) { readers[at].emplace(blobs[at]); });
    std::size_t bytes = 0;
    for (const auto& reader : readers)
        bytes += reader->bytesLeft();
    StringTable table;
    table.reserve(blobs.size() * testsPerChunk, bytes);
    for (std::size_t chunk = 0; chunk < readers.size(); ++chunk) {
        if (table.size() != chunk * testsPerChunk)
            throw DamagedBlob("test names are missing");
        readStrings(*readers[chunk], table);
        readers[chunk].reset();
    }
    return table;
}

std::string encodeTexts(const RunTexts& texts)
{
    ByteWriter writer;
    writer.number(texts.nameForms.size());
    for (const NameForm& nameForm : texts.nameForms) {
        writer.text(nameForm.file);
        writer.text(nameForm.className);
        writer.text(nameForm.device);
        writer.text(nameForm.token);
        writer.number(nameForm.tail);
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
    for (const NameForm& nameForm : texts.nameForms)
        writer.text(nameForm.exactName);
    for (const ReportInfo& report : texts.reports)
        writeRecording(writer, report.recording.get());
    if (!texts.hasDeviceParameters())
        return writer.compressed();
    for (const NameForm& nameForm : texts.nameForms) {
        writer.text(nameForm.parameter.name);
        writer.text(nameForm.parameter.device);
        writer.text(nameForm.parameter.text);
        writer.number(nameForm.parameter.tail);
        writer.number(nameForm.parameter.isOfMachine ? 1 : 0);
    }
    return writer.compressed();
}

RunTexts decodeTexts(std::string_view blob)
{
    ByteReader reader(blob);
    RunTexts texts;
    texts.nameForms.resize(reader.count());
    for (NameForm& nameForm : texts.nameForms) {
        nameForm.file = reader.text();
        nameForm.className = reader.text();
        nameForm.device = reader.text();
        nameForm.token = reader.text();
        nameForm.tail = readId<std::uint32_t>(reader);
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
    for (ReportInfo& report : texts.reports) {
        report.evidence = readId<Evidence>(reader, evidenceNames.size());
        report.partial = reader.number() != 0;
        report.job.id = static_cast<std::int64_t>(reader.number());
        report.job.attempt = readId<std::uint32_t>(reader);
        report.job.name = reader.text();
        report.job.series = reader.text();
        report.job.runner = reader.text();
    }
    // In a store of version 3 and an export of version 1 the blob ends here.
    if (reader.atEnd())
        return texts;
    for (NameForm& nameForm : texts.nameForms)
        nameForm.exactName = reader.text();
    for (ReportInfo& report : texts.reports)
        report.recording = readRecording(reader);
    if (reader.atEnd())
        return texts;
    for (NameForm& nameForm : texts.nameForms) {
        nameForm.parameter.name = reader.text();
        nameForm.parameter.device = reader.text();
        nameForm.parameter.text = reader.text();
        nameForm.parameter.tail = readId<std::uint32_t>(reader);
        nameForm.parameter.isOfMachine = reader.number() != 0;
    }
    return texts;
}

// Field by field rather than attempt by attempt: like values side by side compress far better.
std::string encodeAttempts(std::span<const Attempt> attempts)
{
    ByteWriter writer;
    writer.number(attempts.size());
    std::vector<std::uint32_t> values(attempts.size());
    const auto writeField = [&](auto field) {
        for (std::size_t at = 0; at < attempts.size(); ++at)
            values[at] = field(attempts[at]);
        writer.numbers(values);
    };
    std::uint32_t previous = 0;
    writeField([&](auto& one) { return raw(one.test) - std::exchange(previous, raw(one.test)); });
    writeField([](auto& one) {
        return raw(one.outcome) | (one.retried ? retriedFlag : 0)
               | (one.superseded ? supersededFlag : 0);
    });
    writeField([](auto& one) { return raw(one.nameForm); });
    writeField([](auto& one) { return raw(one.message); });
    writeField([](auto& one) { return raw(one.report); });
    writeField([](auto& one) { return raw(one.detail); });
    writeField([](auto& one) { return one.milliseconds; });
    return writer.compressed();
}

std::vector<Attempt> decodeAttempts(std::string_view blob, const RunTexts& texts,
                                    AttemptFields fields)
{
    ByteReader reader(blob);
    std::vector<Attempt> attempts(reader.count());
    std::vector<std::uint32_t> values(attempts.size());
    const auto readField = [&](std::uint64_t limit, auto set) {
        if (!reader.numbers(values, limit))
            throw DamagedBlob(danglingId);
        for (std::size_t at = 0; at < attempts.size(); ++at)
            set(attempts[at], values[at]);
    };
    readField(anyId,
              [test = 0U](auto& one, auto step) mutable { one.test = TestId{test += step}; });
    readField(2 * supersededFlag, [](auto& one, auto flags) {
        one.outcome = static_cast<Outcome>(flags % retriedFlag);
        one.retried = (flags & retriedFlag) != 0;
        one.superseded = (flags & supersededFlag) != 0;
    });
    readField(texts.nameForms.size(), [](auto& one, auto id) { one.nameForm = NameFormId{id}; });
    readField(texts.messages.size(), [](auto& one, auto id) { one.message = MessageId{id}; });
    readField(texts.reports.size(), [](auto& one, auto id) { one.report = ReportId{id}; });
    if (fields == AttemptFields::ForVerdicts)
        return attempts;
    readField(anyId, [](auto& one, auto id) { one.detail = DetailId{id}; });
    readField(anyId, [](auto& one, auto value) { one.milliseconds = value; });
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
