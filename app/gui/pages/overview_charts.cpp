#include "app/gui/pages/overview_charts.h"

#include "models/items/qt_text.h"
#include "models/triage/query/editing.h"
#include "models/triage/query/fields.h"
#include "views/intents.h"

namespace crosshatch {
namespace {

/// By series, and then by category.
using CellBins = std::vector<std::vector<std::vector<CellAddress>>>;

bool isBlank(const ChartData::Series& series)
{
    return std::ranges::all_of(series.values,
                               [](const auto& value) { return value.value_or(0) == 0; });
}

QString queryOfCells(const QString& column, std::string_view field, const QString& value)
{
    return toQt(withRequiredValues(withRequiredValues("", "device", {column.toStdString()}), field,
                                   {value.toStdString()}));
}

/// For bars by column, whose series are named as the values of a query's field.
template <typename Count>
ChartData columnChart(const Matrix& matrix, std::vector<ChartData::Series> kinds,
                      std::string_view field, Count countOf, Intents& intents)
{
    ChartData data{{}, std::move(kinds)};
    for (const Matrix::ColumnView& column : matrix.columns()) {
        data.categories << toQt(column.name);
        for (ChartData::Series& series : data.series)
            series.values.emplace_back(countOf(column, series.name.toStdString()));
    }
    std::erase_if(data.series, isBlank);
    data.open = [data, field, &intents](std::size_t series, std::size_t category) {
        Q_EMIT intents.showQuery(queryOfCells(data.categories[static_cast<qsizetype>(category)],
                                              field, data.series[series].name));
    };
    return data;
}

/// For cells that no query names. `kinds` has the series, as yet without values.
ChartData binChart(const QString& title, const QStringList& categories,
                   const std::vector<ChartData::Series>& kinds, CellBins bins, Intents& intents)
{
    ChartData data{categories};
    const auto drawn = std::make_shared<CellBins>();
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        ChartData::Series series = kinds[kind];
        for (const auto& cells : bins[kind])
            series.values.emplace_back(cells.size());
        if (isBlank(series))
            continue;
        data.series.push_back(std::move(series));
        drawn->push_back(std::move(bins[kind]));
    }
    data.open = [data, title, drawn, &intents](std::size_t series, std::size_t category) {
        Q_EMIT intents.showCells(scopeOf(title + ": "
                                             + data.categories[static_cast<qsizetype>(category)]
                                             + ", " + data.series[series].name,
                                         (*drawn)[series][category]));
    };
    return data;
}

ChartData::Series seriesOf(Outcome outcome)
{
    return {toQt(nameOf(outcome)), hueOf(outcome), isDrawnPale(outcome)};
}

} // namespace

ChartData outcomeChart(const Matrix& matrix, bool withPasses, Intents& intents)
{
    auto outcomes = reportedOutcomes;
    std::ranges::sort(outcomes, std::greater(), severity);
    std::vector<ChartData::Series> kinds;
    for (const Outcome outcome : outcomes) {
        if (withPasses || outcome != Outcome::Pass)
            kinds.push_back(seriesOf(outcome));
    }
    const auto countOf = [](const Matrix::ColumnView& column, const std::string& name) {
        return column.outcomes[*fromName<Outcome>(outcomeNames, name)];
    };
    return columnChart(matrix, std::move(kinds), "outcome", countOf, intents);
}

ChartData changeChart(const Matrix& matrix, Intents& intents)
{
    using enum Change;
    std::vector<ChartData::Series> kinds;
    for (const Change change : {Regression, NewFailure, NoBaseline, StaleXFail, Muted, Vanished,
                                NotReported, Fixed, Unmuted, Added})
        kinds.push_back({toQt(nameOf(change)), hueOf(change),
                         change == NewFailure || change == Muted || change == NotReported
                             || change == Unmuted || change == Added});
    kinds.push_back({toQt(nameOf(Flaky)), Hue::Blue});
    const auto countOf = [](const Matrix::ColumnView& column, const std::string& name) {
        return column.changes[*fromName<Change>(changeNames, name)];
    };
    return columnChart(matrix, std::move(kinds), "change", countOf, intents);
}

ChartData gapChart(const Matrix& matrix, const BackendGap& gap, Intents& intents)
{
    const auto nameOfKind = [](Shortfall kind) { return toQt(shortfallNames[raw(kind)]); };
    const std::vector<ChartData::Series> kinds{{nameOfKind(Shortfall::Failing), Hue::Red},
                                               {nameOfKind(Shortfall::Skipped), Hue::Grey, true},
                                               {nameOfKind(Shortfall::ExpectedToFail), Hue::Blue},
                                               {nameOfKind(Shortfall::Absent), Hue::Amber, true}};
    QStringList columns;
    CellBins bins(kinds.size(), CellBins::value_type(gap.columns.size()));
    for (const ColumnGap& column : gap.columns) {
        for (const CellAddress at : column.whole.cells)
            bins[raw(shortfallOf(matrix.after(at).outcome).value())]
                [static_cast<std::size_t>(columns.size())]
                    .push_back(at);
        columns << toQt(matrix.columns()[column.column].name);
    }
    return binChart(QObject::tr("Gap to %1").arg(toQt(matrix.columns()[gap.reference].name)),
                    columns, kinds, std::move(bins), intents);
}

ChartData trendChart(std::span<const RunInfo> runs, const std::string& outcome, Intents& intents)
{
    constexpr std::size_t mostRuns = 30;
    constexpr std::array hues{Hue::Blue, Hue::Amber, Hue::Green, Hue::Purple, Hue::Red, Hue::Grey};
    runs = runs.last(std::min(runs.size(), mostRuns));
    ChartData data;
    for (const RunInfo& run : runs) {
        for (const auto& [column, counts] : run.columns) {
            auto series = std::ranges::find(data.series, toQt(column), &ChartData::Series::name);
            if (series == data.series.end())
                series = data.series.insert(
                    series, {toQt(column), hues[data.series.size() % hues.size()], false,
                             std::vector<std::optional<std::size_t>>(runs.size())});
            std::size_t count = 0;
            for (const Outcome reported : reportedOutcomes)
                count += namesOutcome(outcome, reported) ? counts[reported] : 0;
            series->values[static_cast<std::size_t>(data.categories.size())] = count;
        }
        data.categories << toQt(run.name);
    }
    data.open = [data, outcome, &intents](std::size_t series, std::size_t category) {
        Q_EMIT intents.showQueryInRun(
            data.categories[static_cast<qsizetype>(category)],
            queryOfCells(data.series[series].name, "outcome", toQt(outcome)));
    };
    return data;
}

ChartData ageChart(const Matrix& matrix, const CauseTable& causes, std::int64_t now,
                   Intents& intents)
{
    constexpr std::array<std::int64_t, 4> limits{30, 182, 365, 730};
    constexpr std::size_t unknown = limits.size() + 1;
    constexpr std::array outcomes{Outcome::Skip, Outcome::XFail, Outcome::XPass};
    const QStringList ages{QObject::tr("under a month"),  QObject::tr("1 to 6 months"),
                           QObject::tr("6 to 12 months"), QObject::tr("1 to 2 years"),
                           QObject::tr("over 2 years"),   QObject::tr("not known")};
    const auto binOf = [&](const ResponsibleSite* site) {
        const auto age = site ? ageOf(site->origin, now) : std::nullopt;
        const auto bin = age ? static_cast<std::size_t>(std::ranges::upper_bound(limits, age->days)
                                                        - limits.begin())
                             : unknown;
        // With history missing, a site may be in any later bin.
        return age && !age->isExact && bin < limits.size() ? unknown : bin;
    };
    CellBins bins(outcomes.size(), CellBins::value_type(unknown + 1));
    for (CellAddress at; at.row < matrix.rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix.columnCount(); ++at.column) {
            if (const auto* kind = std::ranges::find(outcomes, matrix.after(at).outcome);
                kind != outcomes.end())
                bins[static_cast<std::size_t>(kind - outcomes.begin())][binOf(causes.at(at))]
                    .push_back(at);
        }
    }
    std::vector<ChartData::Series> kinds;
    std::ranges::transform(outcomes, std::back_inserter(kinds), seriesOf);
    return binChart(QObject::tr("Age"), ages, kinds, std::move(bins), intents);
}

} // namespace crosshatch
