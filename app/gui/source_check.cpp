#include "app/gui/source_check.h"

#include "app/usecases/runs/edit_runs.h"
#include "models/items/qt_text.h"
#include "views/parts/notice_bar.h"

#include <algorithm>
#include <string>
#include <utility>

namespace crosshatch {

SourceCheck::SourceCheck(Workbench& bench, Opener& opener, NoticeBar& notice)
    : m_bench(bench), m_opener(opener), m_notice(notice)
{
    connect(&bench, &Workbench::resultsChanged, this, &SourceCheck::check);
    connect(&opener, &Opener::started, &notice, &NoticeBar::dismiss);
    connect(&opener, &Opener::started, &m_checking, &Job::abandon);
    connect(&m_checking, &Job::failed, this,
            [this](const QString& message) { Q_EMIT m_bench.intents.warn({message}); });
}

void SourceCheck::check()
{
    using Found = std::pair<std::vector<CommitOffer>, std::string>;
    m_checking.abandon();
    m_notice.dismiss();
    if (!m_bench.opened().sources || !m_bench.opened().matrix)
        return;
    m_checking.start(
        [opened = m_bench.opened()](const std::stop_token& stop) {
            auto offers = offerCommits(opened.request.sources.repository, *opened.matrix);
            // The user has said what to read for the head.
            if (!opened.request.sources.revision.empty())
                std::erase_if(
                    offers, [&](const CommitOffer& one) { return one.run == opened.request.head; });
            return Found(std::move(offers), doubtAboutSources(opened.request.store, *opened.matrix,
                                                              *opened.freshSources(), stop));
        },
        [this](const Found& found) {
            const OpenedResults& opened = m_bench.opened();
            const auto doubt = found.second.empty()
                                   ? QString()
                                   : tr("The sources in %1 do not fit %2: %3. ")
                                         .arg(toQt(opened.sources->revisionLabel()),
                                              toQt(opened.request.head), toQt(found.second));
            if (!found.first.empty())
                offer(found.first, doubt);
            else if (!doubt.isEmpty())
                m_notice.showOffer(doubt + tr("Set its commit, or choose another repository."),
                                   tr("Set Commit…"), [this, head = toQt(opened.request.head)] {
                                       Q_EMIT m_bench.intents.chooseCommit(head);
                                   });
        });
}

void SourceCheck::offer(const std::vector<CommitOffer>& offers, const QString& doubt)
{
    QStringList sentences;
    for (const auto& [run, revision] : offers) {
        sentences << (run == revision
                          ? tr("The run %1 has no commit, and is named as a tag.").arg(toQt(run))
                          : tr("The run %1 has no commit, and seems to be of %2.")
                                .arg(toQt(run), toQt(revision).left(10)));
    }
    const auto accept = [this, offers, store = m_bench.opened().request.store] {
        m_bench.writes.add(
            [offers, store](const std::stop_token& stop) {
                for (const auto& [run, revision] : offers)
                    setRunCommit(store, run, revision, stop);
            },
            [this, store] { m_opener.reopenIfShown(store, {}); });
    };
    m_notice.showOffer(doubt + sentences.join(' '),
                       offers.size() == 1 ? tr("Use That Commit") : tr("Use Those Commits"),
                       accept);
}

} // namespace crosshatch
