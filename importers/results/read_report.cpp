#include "importers/results/read_report.h"

#include "importers/results/junit/junit_reader.h"
#include "models/domain/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

namespace crosshatch {
namespace {

constexpr std::array formats{&junitFormat};

std::string digestOf(const Report& report)
{
    XXH3_state_t state;
    XXH3_128bits_reset(&state);
    const auto addNumbers = [&](auto... numbers) {
        const std::array values{static_cast<std::uint64_t>(numbers)...};
        XXH3_128bits_update(&state, values.data(), sizeof(values));
    };
    const auto addText = [&](std::string_view text) {
        addNumbers(text.size());
        XXH3_128bits_update(&state, text.data(), text.size());
    };
    for (const StringTable* table :
         {&report.groups, &report.names, &report.messages, &report.details}) {
        addNumbers(table->size());
        for (std::uint32_t id = 0; id < table->size(); ++id)
            addText((*table)[id]);
    }
    for (const Record& one : report.records)
        addNumbers(one.group, one.name, one.message, one.detail, one.milliseconds, one.outcome,
                   one.retried);
    addNumbers(report.info.startedAt, report.info.damaged);
    // Reports that say nothing would otherwise all be the same one.
    if (report.records.empty())
        addText(report.info.path);

    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits_digest(&state));
    std::string digest;
    for (const unsigned char byte : hash.digest)
        digest += hexDigits(byte, 2);
    return digest;
}

void identify(Report& report, const std::string& path)
{
    report.info.path = path;
    report.info.digest = digestOf(report);
}

} // namespace

ReadResult readReport(const std::string& path, ByteSource& source)
{
    TextStream stream(source);
    for (const ReportFormat* format : formats) {
        const auto recognition = format->recognise(afterLast(path, '/'), stream.head());
        if (recognition == Recognition::No)
            continue;
        if (recognition == Recognition::Broken) {
            return unreadableReport(path, trimmed(stream.head()).empty()
                                              ? "the file is empty"
                                              : "not " + std::string(format->name)
                                                    + ", or cut off before its first test");
        }
        ReadResult result;
        result.report = format->read(stream, result.warnings);
        for (std::string& repair : stream.repairs())
            result.warnings.push_back(std::move(repair));
        if (result.report->records.empty())
            result.warnings.emplace_back("holds no tests");
        identify(*result.report, path);
        return result;
    }
    return {};
}

ReadResult unreadableReport(const std::string& path, std::string failure)
{
    Report report;
    report.info.damaged = true;
    identify(report, path);
    return {std::move(report), {}, std::move(failure)};
}

std::string knownFormats()
{
    std::vector<std::string_view> names;
    names.reserve(formats.size());
    for (const ReportFormat* format : formats)
        names.push_back(format->name);
    return joined(names, ", ");
}

} // namespace crosshatch
