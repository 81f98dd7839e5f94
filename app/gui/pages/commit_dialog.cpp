#include "app/gui/pages/commit_dialog.h"

#include "app/usecases/results/run_commits.h"
#include "models/items/origin_text.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/parts/record_view.h"

#include <QLineEdit>

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace crosshatch {
namespace {

RecordTable revisionRecords(const std::vector<NamedRevision>& revisions)
{
    using enum RecordColumn::Kind;
    const std::array kinds{QObject::tr("tag"), QObject::tr("branch"), QObject::tr("commit")};
    RecordTable table{{{QObject::tr("Name"), Path, 24},
                       {QObject::tr("Kind"), Text, 7},
                       {QObject::tr("Date"), Text, 10},
                       {QObject::tr("Subject")}}};
    for (const auto& [kind, name, commit] : revisions)
        table.records.push_back({kind == NamedRevision::Kind::Commit ? shortId(commit) : toQt(name),
                                 kinds.at(raw(kind)), toQt(commit.date()), toQt(commit.subject)});
    return table;
}

/// Whether the text only finds entries of the list, and so would be stored as a commit by mistake.
bool onlySearches(const QString& text, const std::vector<NamedRevision>& revisions)
{
    const auto isNamed = [wanted = text.toStdString()](const NamedRevision& one) {
        return one.name == wanted || one.commit.id.starts_with(wanted);
    };
    const auto isFound = [&](const NamedRevision& one) {
        return toQt(one.name + ' ' + one.commit.subject).contains(text, Qt::CaseInsensitive);
    };
    return std::ranges::none_of(revisions, isNamed) && std::ranges::any_of(revisions, isFound);
}

void offerRevisions(FormDialog& dialog, QLineEdit& field, const std::filesystem::path& repository)
{
    auto* list = new RecordView(QObject::tr("Branches, tags and commits"));
    list->setObjectName("revisions");
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setEmptyText(QObject::tr("Reading the repository…"));
    list->setMinimumSize(52 * dialog.fontMetrics().height(), 18 * dialog.fontMetrics().height());
    dialog.form().addRow(list);
    QWidget::setTabOrder(&field, list);
    QObject::connect(&field, &QLineEdit::textEdited, &list->records(), &RecordModel::search);
    auto* job = new Job;
    job->setParent(list);
    QObject::connect(job, &Job::failed, list, [list](const QString& message) {
        list->setEmptyText(message);
        list->showRecords({});
    });
    job->start(std::bind_front(revisionsIn, repository),
               [list, &field, &dialog](const std::vector<NamedRevision>& revisions) {
                   QObject::connect(&field, &QLineEdit::textChanged, list,
                                    [&dialog, revisions](const QString& text) {
                                        dialog.allowAccepting(
                                            !onlySearches(text.trimmed(), revisions));
                                    });
                   list->setEmptyText(QObject::tr("The repository has no commits."));
                   list->showRecords(revisionRecords(revisions));
                   const auto take = [list, &field, revisions] {
                       // A branch moves on, and the run must not move with it.
                       if (const auto record = list->currentRecord()) {
                           const auto& [kind, name, commit] = revisions[*record];
                           field.setText(toQt(kind == NamedRevision::Kind::Tag ? name : commit.id));
                       }
                   };
                   QObject::connect(list, &RecordView::clicked, list, take);
                   QObject::connect(list, &RecordView::activated, list, take);
                   QObject::connect(list, &RecordView::currentRecordChanged, list, [list, take] {
                       if (list->hasFocus())
                           take();
                   });
               });
}

} // namespace

void askForRunCommit(QWidget* parent, const RunInfo& run, const std::filesystem::path& repository,
                     const TextChosen& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Set Commit"), QObject::tr("Set"));
    QLineEdit* field = dialog->addLine("runCommit", QObject::tr("&Commit or tag"),
                                       QObject::tr("If empty: not known"));
    field->setText(toQt(run.commit));
    field->selectAll();
    if (!repository.empty())
        offerRevisions(*dialog, *field, repository);
    dialog->showHint(
        QObject::tr("The one that %1 tested. ").arg(toQt(run.name))
        + (repository.empty()
               ? QObject::tr("With a repository, its branches, tags and log are listed here.")
               : QObject::tr("Type to search the list, and pick from it.")));
    dialog->ask([field, chosen] { chosen(field->text().trimmed()); });
}

} // namespace crosshatch
