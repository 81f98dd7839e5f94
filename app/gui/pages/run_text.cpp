#include "app/gui/pages/run_text.h"

#include "app/gui/state/qt_paths.h"
#include "app/gui/state/workbench.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"

#include <QDateTime>

namespace crosshatch {
namespace {

RecordField timeField(std::int64_t seconds)
{
    return {QDateTime::fromSecsSinceEpoch(seconds).toString("yyyy-MM-dd hh:mm"), seconds};
}

void addColumnLines(QStringList& lines, const RunInfo& run, const RunFacts& facts)
{
    constexpr qsizetype mostReasons = 4;
    lines << "── " + countedForUser(run.columns.size(), "column");
    for (const auto& [name, counts] : run.columns) {
        lines << toQt(name) + ": " + countsSummary(counts);
        const auto known = facts.columns.find(name);
        if (known == facts.columns.end())
            continue;
        QStringList reasons;
        for (const std::string& reason : known->second.reasons)
            reasons << toQt(reason);
        lines << QObject::tr("    from %1").arg(reasons.mid(0, mostReasons).join(", "))
                     + (reasons.size() > mostReasons
                            ? QObject::tr(" and %1 more").arg(reasons.size() - mostReasons)
                            : "");
        for (const std::string& caveat : known->second.caveats)
            lines << "    " + toQt(caveat);
    }
}

void addJobLines(QStringList& lines, std::vector<CiJob> jobs)
{
    std::ranges::stable_partition(jobs,
                                  [](const CiJob& job) { return job.conclusion != "success"; });
    lines << ""
          << QObject::tr("── %1. A job names one failure at most, and no test that passed.")
                 .arg(countedForUser(jobs.size(), "job"));
    for (const CiJob& job : jobs)
        lines << toQt(job.conclusion + "  " + job.name
                      + (job.failureLine.empty() ? "" : "\n    " + job.failureLine));
}

} // namespace

RecordTable runRecords(std::span<const RunInfo> runs)
{
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Run")},
                       {QObject::tr("Project"), Text, 14, true},
                       {QObject::tr("Commit"), Text, 10},
                       {QObject::tr("Imported"), Text, 16},
                       {QObject::tr("Columns")},
                       {QObject::tr("Results"), Number, 7},
                       {QObject::tr("Red"), Number, 6}}};
    for (const RunInfo& run : runs) {
        QStringList columns;
        std::size_t results = 0;
        std::size_t red = 0;
        for (const auto& [name, counts] : run.columns) {
            columns << toQt(name);
            results += resultsIn(counts);
            red += redResultsIn(counts);
        }
        table.records.push_back({toQt(run.name), toQt(run.project), toQt(run.commit),
                                 timeField(run.importedAt), columns.join(", "),
                                 RecordField::count(results), RecordField::count(red)});
        table.records.back().back().isAlarming = true;
    }
    return table;
}

RecordTable recentRecords(std::span<const OpenRequest> requests)
{
    RecordTable table{{{QObject::tr("Runs")},
                       {QObject::tr("Repository"), RecordColumn::Kind::Path},
                       {QObject::tr("Opened"), RecordColumn::Kind::Text, 16}}};
    for (const OpenRequest& request : requests)
        table.records.push_back({comparisonTitle(request), fromPath(request.sources.repository),
                                 timeField(request.rememberedAt.value_or(0))});
    return table;
}

QString describeRun(const RunInfo& run, const RunFacts& facts)
{
    QStringList lines;
    if (!facts.warnings.empty())
        lines
            << QObject::tr("── %1 at import").arg(countedForUser(facts.warnings.size(), "warning"))
            << toQt(facts.warnings) << "";
    addColumnLines(lines, run, facts);
    if (const TestLists& lists = facts.lists; !lists.empty()) {
        lines << ""
              << QObject::tr("── Lists: %1, %2, %3")
                     .arg(countedForUser(lists.disabled.size(), "disabled test"),
                          countedForUser(lists.slow.size(), "slow test"),
                          countedForUser(lists.unstable.size(), "unstable job"));
    }
    if (!facts.jobs.empty())
        addJobLines(lines, facts.jobs);
    return lines.join('\n');
}

} // namespace crosshatch
