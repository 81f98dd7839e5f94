#include "views/dialogs/export_dialog.h"

#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"

#include <QCheckBox>
#include <QFormLayout>

namespace crosshatch {

void askHowToExport(QWidget* parent, const QString& run,
                    const std::function<void(const QString& file, bool hasNotes)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Export Runs"), QObject::tr("Save…"));
    auto* notes = new QCheckBox(QObject::tr("With their &notes"));
    notes->setObjectName("withNotes");
    notes->setChecked(true);
    dialog->form().addRow(notes);
    dialog->showHint(QObject::tr("The file holds the results with their messages and tracebacks, "
                                 "and the name and address of their project."));
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        askWhereToSave(parent, QObject::tr("Export Runs"), run + ".crosshatch",
                       QObject::tr("Crosshatch bundle (*.crosshatch)"),
                       [chosen, hasNotes = notes->isChecked()](const QString& file) {
                           chosen(file, hasNotes);
                       });
    });
    dialog->open();
}

} // namespace crosshatch
