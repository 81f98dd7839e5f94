#include "app/gui/pages/history_records.h"

#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "models/triage/failures/failure_text.h"

namespace crosshatch {

QString historySummary(const CellHistory& history)
{
    QStringList lines;
    const auto nameOfRun = [&](std::size_t entry) { return toQt(history.entries[entry].run); };
    if (history.firstRed && history.beforeRed) {
        lines << QObject::tr("Went red in %1, after %2.")
                     .arg(nameOfRun(*history.firstRed), nameOfRun(*history.beforeRed));
        lines.back() += ' '
                        + (history.whyNoSuspects.empty()
                               ? QObject::tr("Between them: %1.")
                                     .arg(countedForUser(history.suspectCount, "commit"))
                               : QObject::tr("The commits between them are not known: %1.")
                                     .arg(toQt(history.whyNoSuspects)));
    } else if (history.firstRed) {
        lines << QObject::tr("Red since its first stored result, in %1.")
                     .arg(nameOfRun(*history.firstRed));
    }
    if (history.unsteady > 0)
        lines << QObject::tr("Flaky in %1 of %2.")
                     .arg(numberForUser(history.unsteady), countedForUser(history.ran, "run"));
    else if (history.ran > 1)
        lines << QObject::tr("No sign of flakiness in %1.").arg(countedForUser(history.ran, "run"));
    for (const std::string& known : history.known)
        lines << QObject::tr("Known as %1").arg(toQt(known));
    if (history.entries.size() < 2)
        lines << QObject::tr("No other stored run has this column.");
    return lines.join('\n');
}

RecordTable historyRecords(const CellHistory& history)
{
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Run"), Text, 20},
                       {QObject::tr("Outcome"), Text, 8},
                       {QObject::tr("Message")}}};
    for (std::size_t number = history.entries.size(); number-- > 0;) {
        const HistoryEntry& entry = history.entries[number];
        const auto place = entry.movedFrom.empty()
                               ? QString()
                               : QObject::tr("(as %1) ").arg(toQt(entry.movedFrom));
        table.records.push_back(
            {toQt(entry.run) + (number == history.current ? QObject::tr(" (head)") : ""),
             toQt(nameOf(entry.outcome)), place + toQt(headlineOf(entry.message))});
        table.records.back()[1].isAlarming = isRed(entry.outcome);
        for (const CommitInfo& commit :
             number == history.firstRed ? history.suspects : std::vector<CommitInfo>())
            table.records.push_back({"↳ " + shortId(commit), QObject::tr("commit"),
                                     toQt(commit.subject + " (" + commit.author + ")")});
    }
    return table;
}

} // namespace crosshatch
