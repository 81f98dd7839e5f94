#include "views/dialogs/prune_dialog.h"

#include "views/dialogs/form_dialog.h"

#include <QFormLayout>
#include <QSpinBox>

namespace crosshatch {

void askWhatToPrune(QWidget* parent, const std::function<void(PruneChoice)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Prune the Store"), QObject::tr("Next…"));
    const auto addCount = [dialog](const char* name, const QString& label, int count) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setRange(0, 99'999);
        box->setValue(count);
        dialog->form().addRow(label, box);
        return box;
    };
    const QSpinBox* runs =
        addCount("keptRuns", QObject::tr("Keep this many of each project's newest &runs"), 10);
    const QSpinBox* days =
        addCount("keptDays", QObject::tr("and all that were imported in this many &days"), 30);
    dialog->showHint(QObject::tr("You will see which runs would go. All notes are kept."));
    const auto choice = [=] { return PruneChoice{runs->value(), days->value()}; };
    for (const QSpinBox* box : {runs, days}) {
        QObject::connect(box, &QSpinBox::valueChanged, dialog, [=] {
            dialog->allowAccepting(choice().keptRuns > 0 || choice().keptDays > 0);
        });
    }
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { chosen(choice()); });
    dialog->open();
}

} // namespace crosshatch
