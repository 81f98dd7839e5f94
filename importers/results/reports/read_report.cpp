#include "importers/results/reports/read_report.h"

#include "importers/results/reports/configuration.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/trial_files.h"
#include "models/domain/registry.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>

namespace crosshatch {

// clang-format off
CROSSHATCH_REGISTER(ReportFormat, commonFormats,
    configurationFormat,
    junitFormat,
    logFormat);
// clang-format on

namespace {

/// The first that recognises a file reads it. A configuration is known by its name, so it leads.
const std::vector<const ReportFormat*>& reportFormats()
{
    static const auto all = [] {
        std::vector formats{&configurationFormat};
        const auto add = [&](Registered<ReportFormat> more) {
            for (const ReportFormat& format : more) {
                if (std::ranges::count(formats, &format) == 0)
                    formats.push_back(&format);
            }
        };
        for (const ResultFormats* own : partsOfDialects<&Dialect::formats>())
            add(own->formats);
        add(commonFormats);
        return formats;
    }();
    return all;
}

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
    if (report.recorded)
        addText(report.recorded->recording.run.description());
    if (const JobKey& job = report.info.job; report.info.evidence != Evidence::Junit) {
        addNumbers(report.info.evidence, job.id, job.attempt);
        addText(job.name);
    }
    // Reports that say nothing would otherwise all be the same one.
    if (report.records.empty() && report.info.evidence != Evidence::JobLine)
        addText(report.info.path);

    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits_digest(&state));
    std::string digest;
    for (const unsigned char byte : hash.digest)
        digest += hexDigits(byte, 2);
    return digest;
}

void identifyReports(Reading& reading, const std::string& path)
{
    for (Report& report : reading.reports) {
        report.info.path = path;
        report.info.damaged |= reading.faults > 0;
        report.info.digest = digestOf(report);
    }
}

void readText(const std::string& path, ByteSource& source, Reading& reading)
{
    TextStream stream(source);
    const auto fileName = lowered(afterLast(path, '/'));
    const bool isEmpty = trimmed(stream.head()).empty();
    // A report that is hidden by its zero bytes must not pass for a file of no interest.
    constexpr std::string_view zero = "\u2400";
    const auto withoutZeros =
        contains(stream.head().substr(0, 4), zero) ? joined(split(stream.head(), zero), "") : "";
    for (const ReportFormat* format : reportFormats()) {
        const auto recognition = format->recognise(fileName, stream.head());
        if (recognition != Recognition::Yes && !withoutZeros.empty()
            && format->recognise(fileName, withoutZeros) == Recognition::Yes)
            throw Error("has zero bytes, as UTF-16 with no byte order mark does; save it as UTF-8");
        if (recognition == Recognition::Broken) {
            throw Error(isEmpty ? "the file is empty"
                                : "not " + std::string(format->name)
                                      + ", or cut off before its first test");
        }
        if (recognition == Recognition::No)
            continue;
        format->read(stream, reading);
        if (!reading.reports.empty())
            std::ranges::move(stream.repairs(format->isTerminalOutput),
                              std::back_inserter(reading.warnings));
        break;
    }
    if (isEmpty)
        reading.refusal = "the file is empty";
}

} // namespace

Reading readReport(const std::string& path, PeekedSource& source)
{
    if (contains(afterLast(path, '/'), trialFileMark))
        return {.isOfTrial = true};
    Reading reading;
    try {
        if (source.head().starts_with(exportMagic))
            reading.exported = readAll(source, largestExport);
        else
            readText(path, source, reading);
    } catch (const Error& error) {
        return unreadableReport(path, source.fault().empty() ? error.what() : source.fault());
    }
    if (reading.faults > mostFaultsListed) {
        reading.warnings.push_back(counted(reading.faults - mostFaultsListed, "more fault")
                                   + " not listed");
    }
    if (const auto fault = source.fault(); !fault.empty()) {
        if (reading.reports.empty())
            return unreadableReport(path, fault);
        ++reading.faults;
        reading.warnings.push_back(fault);
    }
    identifyReports(reading, path);
    return reading;
}

Reading unreadableReport(const std::string& path, std::string failure)
{
    Reading reading{.failure = std::move(failure), .faults = 1};
    reading.reports.emplace_back();
    identifyReports(reading, path);
    return reading;
}

std::string knownFormats()
{
    std::vector<std::string_view> names;
    for (const ReportFormat* format : reportFormats()) {
        if (format != &configurationFormat)
            names.push_back(format->name);
    }
    return joined(names, ", ") + " and its own exports, also inside zip and tar archives";
}

} // namespace crosshatch
