#include "views/dialogs/questions.h"

#include "models/items/job.h"
#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/parts/layouts.h"

#include <QButtonGroup>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>
#include <QProgressDialog>
#include <QRadioButton>

namespace crosshatch {
namespace {

QFileDialog* newFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                           const TextChosen& chosen)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

QMessageBox* newQuestion(QWidget* parent, const QString& question, const QString& action,
                         const std::function<void()>& agreed)
{
    auto* box = new QMessageBox(QMessageBox::Question, action, {}, QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    QPushButton* button = box->addButton(action, QMessageBox::AcceptRole);
    button->setObjectName("agree");
    QObject::connect(button, &QPushButton::clicked, parent, agreed);
    return box;
}

} // namespace

void askForFolder(QWidget* parent, const QString& title, const TextChosen& chosen)
{
    newFileDialog(parent, title, QFileDialog::Directory, chosen)->open();
}

void askForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const QStringList&)>& chosen)
{
    QFileDialog* dialog =
        newFileDialog(parent, title, QFileDialog::ExistingFiles, [](const QString&) {});
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const QString& kinds, const TextChosen& chosen)
{
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::AnyFile, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(kinds);
    const auto takeSuffixOf = [dialog](const QString& kind) {
        dialog->setDefaultSuffix(kind.section("*.", 1, 1).section(')', 0, 0).trimmed());
    };
    takeSuffixOf(kinds);
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, takeSuffixOf);
    dialog->selectFile(QString(name).replace('/', '-'));
    dialog->open();
}

void askForText(QWidget* parent, const QString& title, const QString& question, const QString& text,
                const TextChosen& chosen)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(QString(question).replace('&', "&&"));
    dialog->setTextValue(text);
    dialog->resize(460, 0);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, chosen);
    dialog->open();
    for (QLabel* label : dialog->findChildren<QLabel*>())
        label->setTextFormat(Qt::PlainText);
}

void askWhether(QWidget* parent, const QString& question, const QString& action,
                const std::function<void()>& agreed)
{
    newQuestion(parent, question, action, agreed)->open();
}

void askBeforeLoss(QWidget* parent, const QString& question, const QString& action,
                   const std::function<void()>& agreed)
{
    QMessageBox* box = newQuestion(parent, question, action, agreed);
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

void askToChoose(QWidget* parent, const QString& title, const QString& question,
                 const QStringList& choices, const std::function<void(std::size_t)>& chosen)
{
    auto* dialog = new FormDialog(parent, title, QObject::tr("OK"));
    auto* group = new QButtonGroup(dialog);
    dialog->form().addRow(headingOf(question));
    for (int choice = 0; choice < choices.size(); ++choice) {
        group->addButton(new QRadioButton(plainMenuText(choices[choice])), choice);
        dialog->form().addRow(group->button(choice));
    }
    group->button(0)->setChecked(true);
    dialog->ask([=] { chosen(static_cast<std::size_t>(group->checkedId())); });
}

void showWorkOf(QWidget* parent, Job& job, const QString& text)
{
    auto* dialog = new QProgressDialog(text, QObject::tr("Cancel"), 0, 0, parent);
    dialog->setWindowModality(Qt::WindowModal);
    dialog->setMinimumDuration(400);
    dialog->setValue(0);
    QObject::connect(dialog, &QProgressDialog::canceled, &job, &Job::cancel);
    QObject::connect(&job, &Job::ended, dialog, &QObject::deleteLater);
}

void showAbout(QWidget* parent, const QString& version)
{
    QMessageBox::about(parent, QObject::tr("About Crosshatch"),
                       QObject::tr("Crosshatch %1\nTriage for test results across devices.\n\nFree "
                                   "software under the GNU General Public "
                                   "License, version 3, with no warranty. It uses Qt %2.")
                           .arg(version, qVersion()));
}

} // namespace crosshatch
