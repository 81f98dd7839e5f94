#include "importers/exports/export_format.h"

#include "importers/results/reports/read_report.h"
#include "models/domain/text.h"
#include "models/store/byte_stream.h"
#include "models/store/facts_codec.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr int exportVersion = 2;
constexpr int firstVersionWithProjects = 2;

/// The texts of a note in the order of the file.
template <typename AnyNote>
auto textsOfNote(AnyNote& note)
{
    auto& [key, text, updatedAt, project] = note;
    return std::array{&key.file,    &key.suites, &key.className, &key.name, &key.column,
                      &text.status, &text.owner, &text.comment,  &text.link};
}

void writeExportedRun(ByteWriter& writer, const ExportedRun& run)
{
    writer.text(run.name);
    writer.text(run.commit);
    writer.text(encodeTexts(run.records.texts));
    writer.text(encodeFacts(run.records.facts));
    writer.number(run.details.size());
    for (const auto& [digest, blocks] : run.details) {
        writer.text(digest);
        writer.number(blocks.size());
        for (const DetailBlock& block : blocks)
            writer.text(block.blob);
    }
    writer.number(run.records.columns.size());
    for (const auto& [column, attempts] : run.records.columns) {
        writer.text(column);
        writer.text(encodeAttempts(attempts));
    }
    writer.text(run.project);
    for (const auto* marks : {&run.marks.addresses, &run.marks.commits}) {
        writer.number(marks->size());
        for (const std::string& mark : *marks)
            writer.text(mark);
    }
}

void readExportedProject(ByteReader& reader, ExportedRun& run)
{
    run.project = reader.text();
    for (auto* marks : {&run.marks.addresses, &run.marks.commits}) {
        for (auto count = reader.count(); count > 0; --count)
            marks->emplace_back(reader.text());
    }
    if (trimmed(run.project).empty())
        throw DamagedBlob("a project has no name");
}

ExportedRun readExportedRun(ByteReader& reader, const TestCatalog& catalog)
{
    ExportedRun run{std::string(reader.text()), std::string(reader.text())};
    RunTexts& texts = run.records.texts;
    texts = decodeTexts(reader.text());
    run.records.facts = decodeFacts(reader.text());
    std::map<std::string, std::uint32_t> lastDetail;
    for (auto reports = reader.count(); reports > 0; --reports) {
        const std::string digest(reader.text());
        for (auto blocks = reader.count(); blocks > 0; --blocks) {
            const auto blob = reader.text();
            StringTable details;
            appendDecodedStrings(blob, details);
            run.details[digest].push_back({DetailId{lastDetail[digest] + 1}, std::string(blob)});
            lastDetail[digest] += details.size();
        }
    }
    for (auto columns = reader.count(); columns > 0; --columns) {
        auto& attempts = run.records.columns[std::string(reader.text())];
        attempts = decodeAttempts(reader.text(), texts);
        for (const Attempt& one : attempts) {
            if (raw(one.test) >= catalog.tests().size() || one.outcome == Outcome::Absent
                || (one.detail != DetailId{}
                    && raw(one.detail) > lastDetail[texts.reports[raw(one.report)].digest]))
                throw DamagedBlob("a result refers to something that is not there");
        }
    }
    if (run.name.empty())
        throw DamagedBlob("a run has no name");
    return run;
}

TestCatalog readExportedCatalog(ByteReader& reader)
{
    TestCatalog catalog;
    std::vector<GroupId> groups(reader.count());
    for (GroupId& group : groups) {
        const TestGroup names{reader.text(), reader.text(), reader.text()};
        group = catalog.intern(names);
    }
    for (std::size_t at = 0, count = reader.count(); at < count; ++at) {
        const auto group = reader.number();
        if (group >= groups.size() || raw(catalog.intern(groups[group], reader.text())) != at)
            throw DamagedBlob("the list of tests is not sound");
    }
    return catalog;
}

ExportContents readExportBody(ByteReader reader, int version)
{
    ExportContents contents{readExportedCatalog(reader)};
    for (auto runs = reader.count(); runs > 0; --runs) {
        contents.runs.push_back(readExportedRun(reader, contents.catalog));
        if (version >= firstVersionWithProjects)
            readExportedProject(reader, contents.runs.back());
    }
    for (auto notes = reader.count(); notes > 0; --notes) {
        Note& note = contents.notes.emplace_back();
        for (std::string* text : textsOfNote(note))
            *text = reader.text();
        note.updatedAt = static_cast<std::int64_t>(reader.number());
        if (version >= firstVersionWithProjects)
            note.project = reader.text();
    }
    if (contents.runs.empty())
        throw DamagedBlob("it holds no run");
    return contents;
}

} // namespace

std::string encodeExport(const ExportContents& contents)
{
    ByteWriter writer;
    const TestCatalog& catalog = contents.catalog;
    writer.number(catalog.groups().size());
    for (std::uint32_t id = 0; id < catalog.groups().size(); ++id) {
        const auto [file, suites, className] = catalog.group(GroupId{id});
        for (const auto name : {file, suites, className})
            writer.text(name);
    }
    writer.number(catalog.tests().size());
    for (std::uint32_t id = 0; id < catalog.tests().size(); ++id) {
        writer.number(raw(catalog.groupOf(TestId{id})));
        writer.text(catalog.name(TestId{id}));
    }
    writer.number(contents.runs.size());
    for (const ExportedRun& run : contents.runs)
        writeExportedRun(writer, run);
    writer.number(contents.notes.size());
    for (const Note& note : contents.notes) {
        for (const std::string* text : textsOfNote(note))
            writer.text(*text);
        writer.number(static_cast<std::uint64_t>(note.updatedAt));
        writer.text(note.project);
    }
    return std::string(exportMagic) + std::to_string(exportVersion) + "\n" + writer.compressed();
}

ExportContents decodeExport(std::string_view bytes, const std::string& path)
{
    try {
        const auto end = bytes.find('\n', exportMagic.size());
        if (!bytes.starts_with(exportMagic) || end == std::string_view::npos)
            throw DamagedBlob("it has no version");
        const auto version = bytes.substr(exportMagic.size(), end - exportMagic.size());
        if (version.empty() || version.size() > 9 || !std::ranges::all_of(version, isDigit))
            throw DamagedBlob("it has no version");
        const int number = std::stoi(std::string(version));
        if (number < 1)
            throw DamagedBlob("it has no version");
        if (number > exportVersion) {
            throw Error(path, "an export of version " + std::string(version)
                                  + ", which takes a newer Crosshatch; this one reads version "
                                  + std::to_string(exportVersion));
        }
        return readExportBody(ByteReader(bytes.substr(end + 1)), number);
    } catch (const DamagedBlob& damage) {
        throw Error(path, std::string("the export is damaged or cut off (") + damage.what()
                              + "); ask for it again");
    }
}

} // namespace crosshatch
