#include "models/items/cell_text.h"

#include "models/domain/text.h"
#include "models/items/qt_text.h"
#include "models/triage/cell_keys.h"

#include <numeric>

namespace crosshatch {

QString outcomeSummary(const Matrix& matrix, CellAddress at)
{
    auto after = toQt(nameOf(matrix.after(at).outcome));
    const Outcome before = matrix.before(at).outcome;
    const Change change = matrix.change(at);
    if (!matrix.base() || (change == Change::None && before == matrix.after(at).outcome))
        return after;
    return (change == Change::None ? "" : toQt(nameOf(change)) + ": ") + toQt(nameOf(before))
           + " → " + after;
}

QString countsSummary(const OutcomeCounts& counts)
{
    auto outcomes = reportedOutcomes;
    std::ranges::sort(outcomes, std::greater(), severity);
    QStringList parts;
    for (const Outcome outcome : outcomes) {
        if (counts[outcome] > 0)
            parts << numberForUser(counts[outcome]) + ' ' + toQt(nameOf(outcome));
    }
    return parts.isEmpty() ? "no results" : parts.join(", ");
}

OutcomeCounts countsOf(const Tally& tally)
{
    OutcomeCounts counts;
    std::ranges::copy(tally.outcomes, counts.values.begin());
    return counts;
}

std::size_t resultsIn(const OutcomeCounts& counts)
{
    return std::accumulate(counts.values.begin() + 1, counts.values.end(), std::size_t{0});
}

std::size_t redResultsIn(const OutcomeCounts& counts)
{
    return counts[Outcome::Fail] + counts[Outcome::Error];
}

std::size_t worstResultsIn(const Tally& tally)
{
    const Outcome worst = tally.worst();
    return isRed(worst) ? redResultsIn(countsOf(tally)) : tally[worst];
}

QString attemptCaption(const AttemptDetail& attempt)
{
    const auto seconds = QString::number(attempt.milliseconds / 1000.0, 'f', 3);
    QStringList lines{QString("%1 after %2 s, in %3")
                          .arg(toQt(nameOf(attempt.outcome)), seconds, toQt(attempt.report))};
    if (!attempt.job.empty())
        lines << toQt(attempt.job);
    for (const std::string& line : attempt.recorded)
        lines << toQt(line);
    return "── " + lines.join("\n── ");
}

QString attemptsText(const std::vector<AttemptDetail>& attempts)
{
    QStringList parts;
    for (const AttemptDetail& attempt : attempts) {
        // Most runners repeat the message at the end of the traceback.
        const bool repeats = contains(attempt.traceback, trimmed(attempt.message));
        const auto text = (repeats ? "" : attempt.message + "\n\n") + attempt.traceback;
        parts << (attemptCaption(attempt) + '\n' + toQt(text)).trimmed();
    }
    return parts.join("\n\n");
}

QString placeOfTests(const TestGroup& group)
{
    QStringList parts{toQt(group.file), toQt(group.suites), toQt(group.className)};
    parts.removeIf([](const QString& part) { return part.isEmpty(); });
    return parts.join("::");
}

QString cellLines(const Matrix& matrix, std::span<const CellAddress> cells)
{
    constexpr std::size_t mostLines = 300;
    QStringList lines;
    QString lastPlace;
    for (const CellAddress at : cells.first(std::min(cells.size(), mostLines))) {
        const CellKey key = keyOf(matrix, at);
        const auto place = placeOfTests({key.file, key.suites, key.className});
        if (std::exchange(lastPlace, place) != place)
            lines << "── " + place;
        lines << toQt(key.column) + "  " + toQt(nameOf(matrix.after(at).outcome)).leftJustified(7)
                     + toQt(key.name);
    }
    if (cells.size() > mostLines)
        lines << "── and " + numberForUser(cells.size() - mostLines) + " more";
    return lines.join('\n');
}

QString shortNumber(std::size_t count)
{
    if (count < 1000)
        return QString::number(count);
    const bool millions = count >= 999'500;
    const double units = static_cast<double>(count) / (millions ? 1e6 : 1e3);
    return QString::number(units, 'f', units < 9.95 ? 1 : 0) + (millions ? 'M' : 'k');
}

} // namespace crosshatch
