#include "views/dialogs/run_dialogs.h"

#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"

namespace crosshatch {

void askForProject(QWidget* parent, const QStringList& projects, const QString& old,
                   const std::function<void(const std::string&, bool)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Set Project"), QObject::tr("Move"));
    QComboBox* project = dialog->add("project", QObject::tr("&Project"), new QComboBox);
    project->setEditable(true);
    // It would turn a new name into a known one that differs only in case.
    project->setCompleter(nullptr);
    project->addItems(projects);
    project->setCurrentText(old);
    QCheckBox* all = dialog->addCheck(
        "wholeProject", old.isEmpty() ? QObject::tr("For the whole project")
                                      : QObject::tr("For &all of %1").arg(plainMenuText(old)));
    all->setEnabled(!old.isEmpty());
    const auto wanted = [project] { return project->currentText().trimmed(); };
    const auto move = [=] { chosen(wanted().toStdString(), all->isChecked()); };
    dialog->ask(move, [=] {
        dialog->showHint(
            all->isChecked()
                ? QObject::tr("All its runs and notes move, and later imports from its repository "
                              "follow.")
                : QObject::tr(
                    "The selected runs move, and take a copy of the notes that they show."));
        dialog->allowAccepting(!wanted().isEmpty() && wanted() != old);
    });
}

void askForColumnName(QWidget* parent, const RunInfo& run,
                      const std::function<void(const std::string&, const std::string&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Correct a Column"), QObject::tr("Correct"));
    QComboBox* column = dialog->add("column", QObject::tr("The &column"), new QComboBox);
    for (const ColumnSummary& one : run.columns)
        column->addItem(toQt(one.name));
    const QLineEdit* newName =
        dialog->addLine("newName", QObject::tr("is &really"),
                        QObject::tr("A backend, with a variant if it has one: rocm, cpu/asan"));
    const auto correct = [=] {
        chosen(column->currentText().toStdString(), newName->text().toStdString());
    };
    dialog->ask(correct, [=] {
        const auto wanted = newName->text().trimmed();
        const bool isOther = wanted != column->currentText();
        dialog->showHint(isOther && column->findText(wanted, Qt::MatchFixedString) >= 0
                             ? QObject::tr("The run has that column, so the two are merged. Only a "
                                           "new import parts them again.")
                             : QObject::tr("Notes follow their cells, and later imports to this "
                                           "run follow the correction."));
        dialog->allowAccepting(column->count() > 0 && !wanted.isEmpty() && isOther);
    });
}

} // namespace crosshatch
