#include "importers/dialects/pytorch/ci/job_names.h"
#include "importers/results/junit/markup_scanner.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/report_format.h"
#include "importers/results/reports/report_outcomes.h"
#include "importers/results/reports/report_records.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"

#include <pugixml.hpp>

namespace crosshatch {
namespace {

constexpr std::string_view attemptTag = "<attempt ";

Outcome outcomeOfAttempt(std::string_view word, std::string_view message)
{
    if (word == "failed")
        return outcomeOfEvent("failure", "", message);
    if (word == "error" || word == "crashed" || word == "timed_out")
        return Outcome::Error;
    return word == "passed"    ? Outcome::Pass
           : word == "skipped" ? Outcome::Skip
           : word == "xfailed" ? Outcome::XFail
           : word == "xpassed" ? Outcome::XPass
                               : Outcome::Absent;
}

/// `head` is all that stands before the first attempt.
JobKey jobInReportHead(const std::string& head)
{
    pugi::xml_document document;
    document.load_string((head + "</report>").c_str());
    const auto root = document.child("report");
    const auto property = [&](const char* name) {
        return scrubbed(root.child("properties")
                            .find_child_by_attribute("name", name)
                            .attribute("value")
                            .value());
    };
    return {root.attribute("github_workflow_job_id").as_llong(), 0,
            jobNameOfEnvironment(property("build_environment"), property("test_config"))};
}

/// What is wrong with the attempt, or empty once it is added.
std::string addAttempt(std::string_view markup, Report& report)
{
    const auto start = tagEnd(markup);
    const bool isEmpty = start != std::string_view::npos && markup[start - 2] == '/';
    const auto close = markup.find("</attempt>");
    pugi::xml_document document;
    if ((!isEmpty && close == std::string_view::npos)
        || !document.load_buffer(markup.data(), isEmpty ? start : markup.find('>', close) + 1,
                                 pugi::parse_default, pugi::encoding_utf8))
        return "an attempt is cut off and was dropped";
    const auto attempt = document.first_child();
    const auto attribute = [&](const char* name) { return attempt.attribute(name).value(); };
    const TestName test{attribute("file"), attribute("suite"), attribute("case_name")};
    const Outcome outcome = outcomeOfAttempt(attribute("outcome"), attribute("message"));
    if (outcome == Outcome::Absent || test.name.empty())
        return "an attempt has no name or an unknown outcome, and was dropped";
    if (auto fault = faultInNames({test.file, test.className, test.name}); !fault.empty())
        return fault;

    const auto started = parseTimestamp(attribute("started_at"));
    if (report.info.startedAt == 0)
        report.info.startedAt = started;
    Record record = recordFor(report, test);
    record.milliseconds =
        started == 0
            ? 0
            : toMilliseconds(static_cast<double>(parseTimestamp(attribute("ended_at")) - started)
                             / 1e6);
    // A rerun follows the try that it repeats.
    if (attempt.attribute("rerun_number").as_int() > 0 && !report.records.empty()) {
        Record& earlier = report.records.back();
        earlier.retried = earlier.group == record.group && earlier.name == record.name;
    }
    addRecord(report, record, {outcome, attribute("message"), attempt.text().get()});
    return {};
}

void readAttemptReport(TextStream& stream, Reading& reading)
{
    Report& report = reading.reports.emplace_back();
    // Like a log, it adds to the JUnit of its job only what a crash kept out of that.
    report.info.evidence = Evidence::Log;
    std::string text;
    std::size_t dropped = 0;
    for (bool more = true; more;) {
        more = stream.appendTo(text);
        std::size_t begin = 0;
        for (auto end = text.find(attemptTag, 1);
             end != std::string::npos || (!more && begin < text.size());
             end = text.find(attemptTag, begin + 1)) {
            const auto piece = std::string_view(text).substr(begin, end - begin);
            const auto where = "byte " + std::to_string(dropped + begin);
            if (!piece.starts_with(attemptTag))
                report.info.job = jobInReportHead(std::string(piece));
            else if (const auto fault = addAttempt(piece, report); !fault.empty())
                reading.damage(where, fault);
            if (end == std::string::npos && !contains(piece, "</report>"))
                reading.damage(where, "the report never ends, as when its process died");
            begin += piece.size();
        }
        text.erase(0, begin);
        dropped += begin;
        if (text.size() > largestRecord)
            throw Error("an attempt is larger than " + std::to_string(largestRecord >> 20)
                        + " MiB");
    }
}

} // namespace

/// The *.report.xml that PyTorch appends to as tests finish, so that it outlives a crash.
extern const ReportFormat attemptReportFormat{"PyTorch's report.xml",
                                              [](std::string_view, std::string_view head) {
                                                  return trimmed(head).starts_with('<')
                                                                 && contains(head, "<report")
                                                                 && contains(head, "<environment ")
                                                                 && contains(head, " accelerator=")
                                                             ? Recognition::Yes
                                                             : Recognition::No;
                                              },
                                              readAttemptReport};

} // namespace crosshatch
