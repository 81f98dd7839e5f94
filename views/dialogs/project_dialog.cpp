#include "views/dialogs/project_dialog.h"

#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace crosshatch {

void askForProject(QWidget* parent, const QStringList& projects, const QString& current,
                   const std::function<void(const QString& project, bool isForAll)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Set Project"), QObject::tr("Move"));
    auto* project = new QComboBox;
    project->setObjectName("project");
    project->setEditable(true);
    // It would turn a new name into a known one that differs only in case.
    project->setCompleter(nullptr);
    project->addItems(projects);
    project->setCurrentText(current);
    dialog->form().addRow(QObject::tr("&Project"), project);
    auto* all = new QCheckBox(current.isEmpty()
                                  ? QObject::tr("For the whole project")
                                  : QObject::tr("For &all of %1").arg(plainMenuText(current)));
    all->setObjectName("wholeProject");
    all->setEnabled(!current.isEmpty());
    dialog->form().addRow(QString(), all);
    const auto check = [=] {
        const auto wanted = project->currentText().trimmed();
        dialog->showHint(all->isChecked()
                             ? QObject::tr("All its runs and notes move, and later imports from "
                                           "its repository follow.")
                             : QObject::tr("The selected runs move, and take a copy of the notes "
                                           "that they show."));
        dialog->allowAccepting(!wanted.isEmpty() && wanted != current);
    };
    QObject::connect(project, &QComboBox::currentTextChanged, dialog, check);
    QObject::connect(all, &QCheckBox::toggled, dialog, check);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { chosen(project->currentText().trimmed(), all->isChecked()); });
    check();
    dialog->open();
}

} // namespace crosshatch
