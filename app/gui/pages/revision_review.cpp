#include "app/gui/pages/revision_review.h"

#include "app/gui/state/qt_paths.h"
#include "app/usecases/results/review_revisions.h"
#include "models/documents/review_report.h"
#include "models/documents/revision_report.h"
#include "models/domain/text.h"
#include "models/items/job.h"
#include "models/items/qt_text.h"
#include "views/dialogs/questions.h"
#include "views/inspector/site_view.h"
#include "views/pages/record_details.h"
#include "views/parts/layouts.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QAction>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>
#include <functional>
#include <span>
#include <sstream>

namespace crosshatch {
namespace {

RecordTable tableOfSiteChanges(const RevisionReview& review)
{
    using enum RecordColumn::Kind;
    RecordTable table{{{QObject::tr("Change"), Text, 14},
                       {QObject::tr("Tests")},
                       {QObject::tr("Devices"), Text, 18},
                       {QObject::tr("Site"), Path, 24}}};
    for (const SiteChange& change : review.changes) {
        table.records.push_back(
            {RecordField(toQt(nameOf(change.kind)), raw(change.kind)), toQt(change.reach),
             toQt(change.scope()),
             RecordField(toQt(change.site().location.place()), std::ssize(table.records))});
        table.records.back()[0].isAlarming = change.kind <= SiteChange::Kind::Widened;
    }
    return table;
}

class RevisionReviewWindow : public QDialog {
public:
    RevisionReviewWindow(Workbench& bench, QWidget& parent)
        : QDialog(&parent),
          m_bench(bench),
          m_repository(lineEditOf("reviewedRepository", tr("A git repository"))),
          m_base(lineEditOf("baseRevision", tr("Branch, tag or commit"))),
          m_head(lineEditOf("headRevision", tr("The working tree"))),
          m_summary(new PlainLabel("revisionSummary")),
          m_list(new RecordView(tr("Changed skips"))),
          m_details(new RecordDetails(bench.intents, false))
    {
        setObjectName("revisionReview");
        setWindowTitle(tr("Review Two Revisions"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_list->setObjectName("changedSkips");
        m_list->setEmptyText(tr("No skip differs between these revisions."));
        layOut();
        resize(parent.window()->size() * 0.94);

        connect(m_list, &RecordView::currentRecordChanged, this, &RevisionReviewWindow::showChange);
        connect(&m_reading, &Job::failed, this, [this](const QString& message) {
            m_state->showMessage(tr("These revisions cannot be compared"), message);
        });
        connect(&m_reading, &Job::cancelled, this, &RevisionReviewWindow::askForRevisions);

        const OpenedResults& opened = bench.opened();
        m_repository->setText(fromPath(opened.request.sources.repository));
        if (opened.matrix && opened.matrix->base()) {
            m_base->setText(toQt(opened.matrix->base()->info.commit));
            m_head->setText(toQt(opened.matrix->head().info.commit));
        }
        (m_repository->text().isEmpty() ? m_repository : m_base)->setFocus();
        compare();
    }

private:
    QPushButton* buttonOf(const char* name, const QString& text, const std::function<void()>& act)
    {
        QPushButton* button = plainButtonOf(name, text);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    }

    void layOut()
    {
        const auto labelOfField = [](const QString& text, QLineEdit* field) {
            auto* label = new QLabel(text);
            label->setBuddy(field);
            return label;
        };
        QPushButton* browse = buttonOf("browseRepository", tr("Browse…"), [this] {
            askForFolder(this, tr("Repository"),
                         [this](const QString& folder) { m_repository->setText(folder); });
        });
        QPushButton* start = buttonOf("compareRevisions", tr("Compare"), [this] { compare(); });
        QLineEdit* search =
            lineEditOf("searchChanges", tr("Search every column; -word leaves out"));
        connect(search, &QLineEdit::textChanged, &m_list->records(), &RecordModel::search);
        QPushButton* copy = buttonOf("copyRevisionReview", tr("&Copy as Markdown"), [this] {
            Q_EMIT m_bench.intents.copy(toQt(written(Format::Markdown)), tr("the review"));
        });
        QPushButton* save = buttonOf("saveRevisionReview", tr("&Save…"), [this] { askToSave(); });
        m_state = new StatePanel(
            widgetOf(columnOf({m_summary, rowOf({stretched(search), copy, save}),
                               stretched(splitterOf("revisionSplit", m_list, m_details, 60))})));
        setLayout(pageOf({rowOf({labelOfField(tr("&Repository"), m_repository),
                                 stretched(m_repository), browse, labelOfField(tr("&Base"), m_base),
                                 m_base, labelOfField(tr("&Head"), m_head), m_head, start}),
                          stretched(m_state)}));
        start->setDefault(true);
    }

    void askForRevisions()
    {
        m_state->showMessage(tr("What does a change do to the skips?"),
                             tr("Give a repository and the revision that the change starts from, "
                                "and press Compare. No test results are needed."));
    }

    void compare()
    {
        ChangeSources sources{m_bench.opened().request.sources,
                              m_base->text().trimmed().toStdString()};
        sources.head.repository = toPath(m_repository->text().trimmed());
        sources.head.revision = m_head->text().trimmed().toStdString();
        m_reading.abandon();
        if (sources.head.repository.empty() || sources.baseRevision.empty())
            return askForRevisions();
        m_state->showWork(tr("Reading the skips of both revisions…"),
                          [this] { m_reading.cancel(); });
        m_reading.start(
            [sources](const std::stop_token& stop) {
                RevisionReview review = reviewRevisions(sources, {}, stop);
                RecordTable table = tableOfSiteChanges(review);
                return std::pair(std::move(review), std::move(table));
            },
            [this](std::pair<RevisionReview, RecordTable> found) {
                m_review = std::move(found.first);
                QStringList summary{toQt(m_review.verdict())};
                for (const std::string& limit : m_review.limits)
                    summary << toQt(limit);
                m_summary->setPlainText((summary + toQt(m_review.warnings)).join(' '));
                m_details->showHeading({}, {});
                m_list->showRecords(std::move(found.second));
                m_state->showContent();
                m_list->setFocus();
            });
    }

    void showChange()
    {
        const auto record = m_list->currentRecord();
        if (!record)
            return m_details->showHeading({}, {});
        const SiteChange& change = m_review.changes[*record];
        constexpr std::size_t mostTestsNamed = 8;
        const auto named =
            std::span(change.tests).first(std::min(change.tests.size(), mostTestsNamed));
        m_details->showHeading(
            toQt(nameOf(change.kind)),
            tr("It %1.").arg(toQt(change.message()))
                + (named.size() > 2 ? '\n' + toQt(joined(named, ", ")) : QString())
                + (named.size() < change.tests.size() ? tr(", …") : QString()));
        m_details->showCommit(toQt(blameOf(change.origin, false)), change.origin);
        std::vector<ShownSite> sites;
        if (change.after)
            sites.push_back({tr("Now"), tr("at the head"), change.after->location, false});
        if (change.before)
            sites.push_back({tr("Before"), tr("at the base"), change.before->location, false});
        m_details->showSites(std::move(sites));
    }

    std::string written(Format format) const
    {
        std::ostringstream text;
        writeRevisionReview(m_review, format, text);
        return std::move(text).str();
    }

    void askToSave()
    {
        askWhereToSave(
            this, tr("Save Review"), "skips",
            tr("Markdown (*.md);;One HTML file (*.html);;CSV (*.csv);;JSON Lines (*.jsonl)"),
            [this](const QString& file) {
                const auto ending = lowered(afterLast(file.toStdString(), '.'));
                const auto format = fromName<Format>(reportFormatNames, ending);
                Q_EMIT m_bench.intents.save(
                    file, QByteArray::fromStdString(written(format.value_or(Format::Markdown))));
            });
    }

    Workbench& m_bench;
    QLineEdit* m_repository;
    QLineEdit* m_base;
    QLineEdit* m_head;
    PlainLabel* m_summary;
    RecordView* m_list;
    RecordDetails* m_details;
    StatePanel* m_state = nullptr;
    RevisionReview m_review;
    Job m_reading;
};

} // namespace

void showRevisionReview(Workbench& bench, QWidget& parent)
{
    (new RevisionReviewWindow(bench, parent))->show();
}

QAction* revisionReviewAction(Workbench& bench, QWidget& window)
{
    auto* action = new QAction(QObject::tr("Review Two Re&visions…"), &window);
    action->setObjectName("reviewRevisions");
    QObject::connect(action, &QAction::triggered, &window,
                     [&bench, &window] { showRevisionReview(bench, window); });
    return action;
}

} // namespace crosshatch
