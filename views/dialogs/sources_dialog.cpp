#include "views/dialogs/sources_dialog.h"

#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"
#include "views/parts/layouts.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace crosshatch {

void askForSources(QWidget* parent, const SourceChoice& current,
                   const std::function<void(const SourceChoice&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Sources"), QObject::tr("Use These"));
    QLineEdit* repository =
        lineEditOf("repository", QObject::tr("The git repository of the tests"));
    QLineEdit* revision =
        lineEditOf("revision", QObject::tr("If empty: the run's commit, else the working tree"));
    auto* folders = new QPlainTextEdit(current.folders.join('\n'));
    repository->setText(current.repository);
    repository->setAccessibleName(QObject::tr("Repository"));
    revision->setText(current.revision);
    folders->setAccessibleName(QObject::tr("More sources"));
    folders->setTabChangesFocus(true);
    folders->setLineWrapMode(QPlainTextEdit::NoWrap);
    folders->setFixedHeight(5 * folders->fontMetrics().height());

    const auto browser = [dialog](const QString& text, const TextChosen& use) {
        auto* button = new QPushButton(text);
        QObject::connect(button, &QPushButton::clicked, dialog,
                         [=] { askForFolder(dialog, QObject::tr("Choose a Folder"), use); });
        return button;
    };
    dialog->form().addRow(
        QObject::tr("Repository"),
        rowOf({repository, browser(QObject::tr("&Browse…"),
                                   [=](const QString& path) { repository->setText(path); })}));
    dialog->form().addRow(QObject::tr("Re&vision"), revision);
    dialog->form().addRow(QObject::tr("More sources"),
                          rowOf({folders, browser(QObject::tr("&Add…"), [=](const QString& path) {
                                     folders->appendPlainText(path);
                                 })}));
    dialog->showHint(
        QObject::tr("More sources are folders of Python, one a line: an upstream checkout, or a "
                    "site-packages that holds the suite's testing library."));
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        chosen({repository->text().trimmed(), revision->text().trimmed(),
                folders->toPlainText().split('\n', Qt::SkipEmptyParts)});
    });
    dialog->open();
}

} // namespace crosshatch
