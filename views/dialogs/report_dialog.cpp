#include "views/dialogs/report_dialog.h"

#include "models/items/qt_text.h"
#include "views/dialogs/form_dialog.h"
#include "views/dialogs/questions.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace crosshatch {

void askForReport(QWidget* parent, bool compares, const QString& filter,
                  const std::function<void(const ReportChoice&)>& chosen)
{
    auto* dialog = new FormDialog(parent, QObject::tr("Report"), QObject::tr("Save…"));
    QList<QCheckBox*> topics;
    for (const auto& [name, title, needsBase] :
         {std::tuple("review", QObject::tr("The &review's findings"), true),
          {"diff", QObject::tr("The c&hanges from the base"), true},
          {"gap", QObject::tr("The &gap to the reference"), false},
          {"clusters", QObject::tr("The c&lusters of failures"), false}}) {
        topics << new QCheckBox(title);
        topics.back()->setObjectName(name);
        topics.back()->setEnabled(compares || !needsBase);
        topics.back()->setChecked(topics.back()->isEnabled());
        dialog->form().addRow(topics.size() == 1 ? QObject::tr("Include") : QString(),
                              topics.back());
    }
    auto* format = new QComboBox;
    format->setObjectName("format");
    format->addItem(QObject::tr("Markdown, sized for a comment (*.md)"), "markdown");
    format->addItem(QObject::tr("One HTML file (*.html)"), "html");
    format->addItem(QObject::tr("CSV (*.csv)"), "csv");
    format->addItem(QObject::tr("JSON Lines (*.jsonl)"), "jsonl");
    dialog->form().addRow(QObject::tr("&Format"), format);
    auto* filtered = new QCheckBox(QObject::tr("&Only what the matrix shows"));
    filtered->setObjectName("filtered");
    filtered->setEnabled(!filter.isEmpty());
    filtered->setToolTip(plainToolTip(filter));
    dialog->form().addRow(QObject::tr("Cells"), filtered);
    auto* notes = new QCheckBox(QObject::tr("With their &notes"));
    notes->setObjectName("withNotes");
    notes->setChecked(true);
    dialog->form().addRow(QString(), notes);
    QPushButton* copy =
        dialog->buttons().addButton(QObject::tr("&Copy"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyReport");

    const auto choice = [=] {
        ReportChoice wanted{
            {}, format->currentData().toString(), filtered->isChecked(), notes->isChecked()};
        for (const QCheckBox* topic : topics) {
            if (topic->isChecked())
                wanted.topics << topic->objectName();
        }
        return wanted;
    };
    const auto check = [=] {
        const ReportChoice wanted = choice();
        const bool holdsOne = wanted.format == "csv" || wanted.format == "jsonl";
        const auto objection = wanted.topics.isEmpty()
                                   ? QObject::tr("Tick what the report should hold.")
                               : holdsOne && wanted.topics.size() > 1
                                   ? QObject::tr("This format holds one table, so tick only one.")
                                   : QString();
        dialog->showObjection(objection);
        copy->setEnabled(objection.isEmpty());
    };
    for (const QCheckBox* topic : topics)
        QObject::connect(topic, &QCheckBox::toggled, dialog, check);
    QObject::connect(format, &QComboBox::currentIndexChanged, dialog, check);
    QObject::connect(copy, &QPushButton::clicked, dialog, [=] {
        chosen(choice());
        dialog->reject();
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        askWhereToSave(
            parent, QObject::tr("Save Report"), "report", format->currentText(),
            [chosen, wanted = choice()](const QString& file) {
                chosen({wanted.topics, wanted.format, wanted.isFiltered, wanted.hasNotes, file});
            });
    });
    dialog->open();
}

} // namespace crosshatch
