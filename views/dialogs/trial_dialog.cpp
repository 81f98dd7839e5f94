#include "views/dialogs/trial_dialog.h"

#include "views/dialogs/questions.h"
#include "views/parts/highlighters.h"
#include "views/parts/layouts.h"
#include "views/parts/notice_bar.h"
#include "views/parts/plain_label.h"
#include "views/parts/record_view.h"
#include "views/parts/state_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QTabWidget>

namespace crosshatch {

TrialDialog::TrialDialog(QWidget* parent, const QString& title)
    : QDialog(parent),
      folder(lineEditOf("trialFolder", tr("A new folder"))),
      checkout(lineEditOf("trialCheckout", tr("What the trial is made from"))),
      python(lineEditOf("trialPython", tr("The suite's Python"))),
      timeLimit(withName(new QSpinBox, "trialTimeLimit", tr("Time limit"))),
      tries(withName(new QSpinBox, "trialTries", tr("Tries"))),
      guards(withName(new QCheckBox(tr("Also lift the &guards for what the machine lacks")),
                      "trialGuards")),
      m_summary(new PlainLabel("trialSummary")),
      m_warnings(new NoticeBar("trialWarnings")),
      m_tabs(new QTabWidget),
      m_tests(new RecordView(tr("Tests to run"))),
      m_diff(diffViewOf("trialEdits", tr("Edits"))),
      m_output(linesViewOf("trialOutput", tr("Output"))),
      m_device(withName(new QComboBox, "trialDevice", tr("Device"))),
      m_command(linesViewOf("trialCommand", tr("Command"))),
      m_progress(withName(new QProgressBar, "trialProgress", tr("Progress"))),
      m_outcome(new PlainLabel("trialOutcome")),
      m_save(plainButtonOf("saveTrial", tr("&Save the Folder"))),
      m_run(plainButtonOf("runTrial", tr("&Run This Command Here"))),
      m_stop(plainButtonOf("stopTrial", tr("S&top")))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(56 * fontMetrics().height(), 38 * fontMetrics().height());
    m_summary->setBold();
    m_tests->setEmptyText(tr("There is nothing to run."));
    m_tabs->addTab(m_tests, tr("Tests"));
    m_tabs->addTab(m_diff, tr("Edits"));
    m_tabs->addTab(m_output, tr("Output"));
    m_output->setMaximumBlockCount(5000);
    m_command->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    m_command->setFixedHeight(3 * m_command->fontMetrics().height());
    m_progress->setFormat(tr("%v of %m tries"));
    m_fields = makeFields();
    state = new StatePanel(
        widgetOf(columnOf({m_summary, m_warnings, stretched(m_tabs), m_fields, m_command})));
    QPushButton* closing = plainButtonOf("closeTrial", tr("Close"));
    setLayout(pageOf({stretched(state), m_progress, m_outcome,
                      rowOf({m_save, m_run, m_stop, stretched(), closing})}));

    connect(m_save, &QPushButton::clicked, this, &TrialDialog::saveWanted);
    connect(m_run, &QPushButton::clicked, this, &TrialDialog::runWanted);
    connect(m_stop, &QPushButton::clicked, this, &TrialDialog::stopWanted);
    connect(closing, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_device, &QComboBox::currentIndexChanged, this, &TrialDialog::commandChanged);
    connect(state, &StatePanel::currentChanged, this, &TrialDialog::enableButtons);
    for (const QLineEdit* field : {folder, checkout, python}) {
        connect(field, &QLineEdit::textChanged, this, &TrialDialog::commandChanged);
        connect(field, &QLineEdit::textChanged, this, &TrialDialog::enableButtons);
    }
    showBusy(false);
}

void TrialDialog::showPlan(ShownTrial shown)
{
    m_hasTests = !shown.tests.records.empty();
    m_summary->setPlainText(shown.summary);
    m_warnings->dismiss();
    if (!shown.warnings.isEmpty())
        m_warnings->addWarnings(shown.warnings);
    m_tests->showRecords(std::move(shown.tests));
    m_diff->setPlainText(shown.diff);
    m_device->clear();
    m_device->addItem(tr("Every device that this machine has"));
    for (const QString& name : shown.devices)
        m_device->addItem(tr("This machine is %1").arg(name), name);
    m_device->setVisible(shown.devices.size() > 1);
    state->showContent();
    enableButtons();
}

QString TrialDialog::device() const
{
    return m_device->currentData().toString();
}

void TrialDialog::showCommand(const QString& command)
{
    m_command->setPlainText(command);
}

void TrialDialog::showBusy(bool isBusy)
{
    m_isBusy = isBusy;
    m_fields->setEnabled(!isBusy);
    m_progress->setRange(0, 0);
    m_progress->setVisible(isBusy);
    m_stop->setVisible(isBusy);
    if (isBusy)
        m_outcome->setPlainText({});
    enableButtons();
}

void TrialDialog::addOutput(const QString& line)
{
    static const QRegularExpression counter(R"(^\[(\d+)/(\d+)\])");
    if (const auto found = counter.match(line); found.hasMatch()) {
        m_progress->setMaximum(found.captured(2).toInt());
        m_progress->setValue(found.captured(1).toInt());
    }
    if (m_output->document()->isEmpty())
        m_tabs->setCurrentWidget(m_output);
    m_output->appendPlainText(line);
}

void TrialDialog::showOutcome(const QString& text, bool isFault)
{
    showBusy(false);
    m_outcome->setHue(isFault ? Hue::Red : Hue::Grey);
    m_outcome->setPlainText(text);
}

QWidget* TrialDialog::makeFields()
{
    timeLimit->setRange(1, 86'400);
    timeLimit->setSuffix(tr(" s"));
    tries->setRange(1, 1000);
    QPushButton* browse = plainButtonOf("browseTrial", tr("&Browse…"));
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("Where to Put the Trial"), [this](const QString& place) {
            folder->setText(QDir(place).filePath(QFileInfo(folder->text()).fileName()));
        });
    });
    folder->setAccessibleName(tr("Folder"));
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->addRow(tr("Tries"), rowOf({tries, new QLabel(tr("Time limit of each")), timeLimit,
                                     stretched(), guards}));
    form->addRow(tr("Folder"), rowOf({folder, browse}));
    form->addRow(tr("&Checkout"), checkout);
    python->setAccessibleName(tr("Python"));
    form->addRow(tr("Python"), rowOf({stretched(python), m_device}));
    return widgetOf(form);
}

void TrialDialog::enableButtons()
{
    const auto isFilled = [](const QLineEdit* field) { return !field->text().trimmed().isEmpty(); };
    m_save->setEnabled(m_hasTests && state->showsContent() && !m_isBusy && isFilled(folder));
    m_run->setEnabled(m_save->isEnabled() && isFilled(checkout) && isFilled(python));
}

} // namespace crosshatch
