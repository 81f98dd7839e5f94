#include "models/store/facts_codec.h"

#include "models/store/byte_stream.h"

namespace crosshatch {
namespace {

template <typename Items, typename Write>
void writeEach(ByteWriter& writer, const Items& items, Write write)
{
    writer.number(items.size());
    for (const auto& item : items)
        write(item);
}

template <typename Read>
void readEach(ByteReader& reader, Read read)
{
    for (auto remaining = reader.count(); remaining > 0; --remaining)
        read();
}

} // namespace

std::string encodeFacts(const RunFacts& facts)
{
    ByteWriter writer;
    const auto text = [&](const auto&... texts) { (writer.text(texts), ...); };
    const auto pair = [&](const auto& entry) { text(entry.first, entry.second); };
    writeEach(writer, facts.columns, [&](const auto& column) {
        text(column.first);
        writeEach(writer, column.second.reasons, text);
        writeEach(writer, column.second.caveats, text);
    });
    writeEach(writer, facts.warnings, [&](const Diagnostic& one) { text(one.where, one.what); });
    writeEach(writer, facts.jobs, [&](const CiJob& job) {
        writer.number(static_cast<std::uint64_t>(job.id));
        writer.number(job.attempt);
        text(job.name, job.conclusion, job.url);
        writer.number(job.seconds);
        text(job.failureLine, job.column);
    });
    writeEach(writer, facts.lists.disabled, [&](const auto& entry) {
        text(entry.first, entry.second.className, entry.second.url);
        writeEach(writer, entry.second.platforms, text);
    });
    writeEach(writer, facts.lists.slow, [&](const auto& entry) {
        pair(entry.first);
        writer.number(entry.second);
    });
    writeEach(writer, facts.lists.unstable, pair);
    text(facts.referenceBackend);
    writeEach(writer, facts.renamedColumns, pair);
    for (const auto& [name, column] : facts.columns)
        text(column.parent);
    return writer.compressed();
}

// Braces, unlike the arguments of a call, are evaluated in order.
RunFacts decodeFacts(std::string_view blob)
{
    ByteReader reader(blob);
    RunFacts facts;
    const auto text = [&] { return std::string(reader.text()); };
    const auto small = [&] { return static_cast<std::uint32_t>(reader.number()); };
    const auto pair = [&] { return std::pair{text(), text()}; };
    readEach(reader, [&] {
        ColumnFacts& column = facts.columns[text()];
        readEach(reader, [&] { column.reasons.insert(text()); });
        readEach(reader, [&] { column.caveats.insert(text()); });
    });
    readEach(reader, [&] { facts.warnings.push_back({text(), text()}); });
    readEach(reader, [&] {
        facts.jobs.push_back({static_cast<std::int64_t>(reader.number()), small(), text(), text(),
                              text(), small(), text(), text()});
    });
    readEach(reader, [&] {
        std::pair entry{text(), DisabledTest{text(), text()}};
        readEach(reader, [&] { entry.second.platforms.push_back(text()); });
        facts.lists.disabled.insert(std::move(entry));
    });
    readEach(reader, [&] { facts.lists.slow.insert(std::pair{pair(), small()}); });
    readEach(reader, [&] { facts.lists.unstable.insert(pair()); });
    facts.referenceBackend = text();
    readEach(reader, [&] { facts.renamedColumns.insert(pair()); });
    // In a store of version 3 and an export of version 1 the blob ends here.
    if (reader.atEnd())
        return facts;
    for (auto& [name, column] : facts.columns)
        column.parent = text();
    return facts;
}

} // namespace crosshatch
