#include "views/dialogs/pull_dialog.h"

#include "views/dialogs/form_dialog.h"
#include "views/parts/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace crosshatch {

void askWhatToPull(QWidget* parent, const QList<PullSource>& sources, const PullAdvice& advice,
                   const std::function<void(const PullChoice&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Pull Results"), QObject::tr("Pull"));
    auto* service = new QComboBox;
    service->setObjectName("service");
    for (const PullSource& source : sources)
        service->addItem(source.title);
    QLineEdit* target = lineEditOf("target", {});
    QLineEdit* project = lineEditOf("project", QObject::tr("owner/name, unless a link names it"));
    QLineEdit* only =
        lineEditOf("only", QObject::tr("Words from the names of jobs or artifacts; all if empty"));
    QLineEdit* url = lineEditOf("url", {});
    auto* withBase = new QCheckBox(QObject::tr("Also the merge &base, where it is known"));
    auto* refresh = new QCheckBox(QObject::tr("&Download again what is in the cache"));
    withBase->setChecked(true);
    dialog->form().addRow(QObject::tr("&Link or id"), target);
    dialog->form().addRow(QObject::tr("&From"), service);
    dialog->form().addRow(QObject::tr("&Project"), project);
    dialog->form().addRow(QObject::tr("&Only"), only);
    dialog->form().addRow(QObject::tr("&Server"), url);
    dialog->form().addRow(QString(), withBase);
    dialog->form().addRow(QString(), refresh);

    const auto choice = [=] {
        return PullChoice{service->currentIndex(),
                          target->text().trimmed(),
                          project->text().trimmed(),
                          url->text().trimmed(),
                          only->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts),
                          withBase->isChecked(),
                          refresh->isChecked()};
    };
    const auto check = [=] {
        const bool isBlank = choice().target.isEmpty();
        if (const auto objection = isBlank ? QString() : advice.objectionTo(choice());
            !objection.isEmpty())
            return dialog->showObjection(objection);
        dialog->showHint(QObject::tr("A token or password is read from $%1, and is never stored.")
                             .arg(sources[choice().source].secretVariable));
        dialog->allowAccepting(!isBlank);
    };
    const auto showSource = [=] {
        const PullSource& source = sources[service->currentIndex()];
        target->setPlaceholderText(source.example);
        url->setPlaceholderText(source.defaultUrl.isEmpty() ? QObject::tr("Its URL")
                                                            : source.defaultUrl);
        url->setText(source.url);
        check();
    };
    QObject::connect(service, &QComboBox::currentIndexChanged, dialog, showSource);
    QObject::connect(target, &QLineEdit::textChanged, dialog, [=](const QString& text) {
        // A link to a commit suits several sources, so a choice that works is left alone.
        if (!advice.objectionTo(choice()).isEmpty())
            service->setCurrentIndex(
                advice.sourceOf(text.trimmed()).value_or(service->currentIndex()));
    });
    for (const QLineEdit* edit : {target, project, url})
        QObject::connect(edit, &QLineEdit::textChanged, dialog, check);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { chosen(choice()); });
    showSource();
    dialog->open();
}

} // namespace crosshatch
