#include "models/items/origin_text.h"

#include "models/items/qt_text.h"
#include "models/triage/causes/cause_table.h"

#include <QObject>

namespace crosshatch {
namespace {

/// "12 days", "5 months", "2.4 years".
QString daysForUser(std::int64_t days)
{
    const auto count = static_cast<std::size_t>(days);
    if (days < 365)
        return days < 60 ? countedForUser(count, "day") : countedForUser(count / 30, "month");
    return QString::number(static_cast<double>(days) / 365, 'f', 1) + " years";
}

} // namespace

QString shortId(const CommitInfo& commit)
{
    return toQt(commit.id).left(10);
}

QString ageForUser(const Origin& origin, std::int64_t now)
{
    const auto age = ageOf(origin, now);
    return age ? (age->isExact ? "" : "over ") + daysForUser(age->days) : QString();
}

QString describeOrigin(const Origin& origin, bool inRepository, std::int64_t now)
{
    const CommitInfo& commit = origin.commit;
    switch (origin.certainty) {
    case Origin::Certainty::NoHistory:
        return inRepository ? QObject::tr("Its history could not be followed")
                            : QObject::tr("Outside the repository, so it has no history here");
    case Origin::Certainty::NotCommitted:
        return QObject::tr("Not committed yet");
    case Origin::Certainty::AtOrBefore:
        return QObject::tr("Introduced at or before %1 (%2); older history cannot be read")
            .arg(shortId(commit), toQt(commit.date()));
    case Origin::Certainty::Exact:
        break;
    }
    const auto age =
        commit.ageInDays(now) > 0 ? ageForUser(origin, now) : QObject::tr("less than a day");
    return QObject::tr("Introduced in %1 by %2 on %3, %4 ago")
        .arg(shortId(commit), toQt(commit.author), toQt(commit.date()), age);
}

} // namespace crosshatch
