#include "models/documents/revision_report.h"

#include "models/documents/document.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/suite/gate_devices.h"
#include "models/suite/plain_code.h"

#include <algorithm>
#include <array>
#include <span>

namespace crosshatch {
namespace {

/// In the order of the kinds.
constexpr std::array<const char*, siteChangeNames.size()> siteChangeMeanings{
    "left behind by a test that moved", "new in this change",
    "silencing more than before",       "with another condition, whose effect only a run can tell",
    "silencing less than before",       "gone, so the tests run again"};

std::string commitOfChange(const SiteChange& change)
{
    return change.origin.certainty == Origin::Certainty::Exact ? change.origin.commit.id : "";
}

std::string codeOfSite(const std::optional<SkipSite>& site)
{
    return site ? codeOnOneLine(site->location.text()) : "";
}

Section sectionOfKind(std::span<const SiteChange> changes)
{
    using enum Grid::Style;
    Grid grid{{{"site", Code}, {"what it does"}, {"code", Message}, {"was", Message}, {"commit"}}};
    for (const SiteChange& change : changes.first(std::min(changes.size(), mostRowsShown))) {
        const auto code = codeOnOneLine(change.site().location.text());
        const auto was = codeOfSite(change.before);
        const bool isPending = change.origin.certainty == Origin::Certainty::NotCommitted;
        grid.rows.push_back({change.site().location.place() + (change.after ? "" : " (base)"),
                             change.message(), code, was == code ? "" : was,
                             isPending ? "not committed" : commitOfChange(change).substr(0, 7)});
    }
    grid.omitted = changes.size() - grid.rows.size();
    grid.dropEmptyColumns();
    const SiteChange::Kind kind = changes.front().kind;
    return {counted(changes.size(), "site") + ": " + siteChangeMeanings[raw(kind)],
            std::string(nameOf(kind)),
            {std::move(grid)}};
}

void writeSiteChangeRecords(const RevisionReview& review, Format format, std::ostream& out)
{
    RecordWriter records(format, out,
                         {"finding", "file", "line", "revision", "kind", "effect", "devices",
                          "devices_before", "tests", "reason", "code", "code_before", "commit",
                          "origin", "message"});
    for (const SiteChange& change : review.changes) {
        const SkipSite& site = change.site();
        std::vector<JsonObject> tests;
        for (const std::string& test : change.tests)
            tests.emplace_back().add("test", test);
        records.text(nameOf(change.kind)).text(site.location.file->path).number(site.location.line);
        records.text(change.after ? "head" : "base").text(site.kind.name);
        records.text(nameOf(site.gate.effect));
        records.textOrNull(change.after ? devicesOf(change.after->gate) : "");
        records.textOrNull(change.before ? devicesOf(change.before->gate) : "");
        records.nested(tests, joined(change.tests, "; ")).textOrNull(change.reason);
        records.textOrNull(codeOfSite(change.after)).textOrNull(codeOfSite(change.before));
        records.textOrNull(commitOfChange(change)).text(nameOf(change.origin.certainty));
        records.text(change.message()).end();
    }
}

} // namespace

void writeRevisionReview(const RevisionReview& review, Format format, std::ostream& out)
{
    if (isForPrograms(format))
        return writeSiteChangeRecords(review, format, out);
    Section summary{.blocks = {review.verdict()}};
    summary.blocks.insert(summary.blocks.end(), review.limits.begin(), review.limits.end());
    for (const Diagnostic& warning : review.warnings)
        summary.blocks.emplace_back(warning.text());
    Chapter chapter{"Skips of " + review.head + " against " + review.base, {std::move(summary)}};
    for (auto first = review.changes.begin(); first != review.changes.end();) {
        const auto end = std::find_if(first, review.changes.end(), [&](const SiteChange& one) {
            return one.kind != first->kind;
        });
        chapter.sections.push_back(sectionOfKind({first, end}));
        first = end;
    }
    writeDocument({"Crosshatch: " + review.base + " → " + review.head, {std::move(chapter)}},
                  format, out);
}

} // namespace crosshatch
