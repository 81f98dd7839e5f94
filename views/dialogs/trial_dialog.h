#pragma once

#include "models/items/record_model.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QSpinBox;
class QTabWidget;

namespace crosshatch {

class NoticeBar;
class PlainLabel;
class RecordView;
class StatePanel;

/// What a trial will do, in words.
struct ShownTrial {
    QString summary;
    RecordTable tests;
    QString diff;
    /// The columns of its cells.
    QStringList devices;
    QStringList warnings;
};

/// Shows a trial and the command that runs it. It saves and runs nothing: it says what the user
/// wants. It deletes itself when it is closed.
class TrialDialog : public QDialog {
    Q_OBJECT
public:
    TrialDialog(QWidget* parent, const QString& title);

    void showPlan(ShownTrial shown);
    void showCommand(const QString& command);
    /// While the folder is written or run, nothing in it can be changed.
    void showBusy(bool isBusy);
    /// A line of the runner's. One that starts like "[3/20]" moves the progress bar.
    void addOutput(const QString& line);
    void showOutcome(const QString& text, bool isFault);

    /// The column that the user says this machine is; empty to run all that it can.
    QString device() const;

    QLineEdit* folder;
    QLineEdit* checkout;
    QLineEdit* python;
    QSpinBox* timeLimit;
    QSpinBox* tries;
    QCheckBox* guards;
    StatePanel* state = nullptr;

Q_SIGNALS:
    void commandChanged();
    void saveWanted();
    void runWanted();
    void stopWanted();

private:
    QWidget* makeFields();
    void enableButtons();

    PlainLabel* m_summary;
    NoticeBar* m_warnings;
    QTabWidget* m_tabs;
    RecordView* m_tests;
    QPlainTextEdit* m_diff;
    QPlainTextEdit* m_output;
    QComboBox* m_device;
    QWidget* m_fields = nullptr;
    QPlainTextEdit* m_command;
    QProgressBar* m_progress;
    PlainLabel* m_outcome;
    QPushButton* m_save;
    QPushButton* m_run;
    QPushButton* m_stop;
    bool m_hasTests = false;
    bool m_isBusy = false;
};

} // namespace crosshatch
