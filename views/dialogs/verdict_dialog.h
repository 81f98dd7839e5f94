#pragma once

#include "models/items/record_model.h"
#include "views/theme.h"

#include <QDialog>

class QPlainTextEdit;
class QTabWidget;

namespace crosshatch {

class NoticeBar;
class PlainLabel;

struct ShownVerdict {
    QString conclusion;
    Hue hue = Hue::Grey;
    /// The run, the commit and the machines.
    QString origin;
    RecordTable cells;
    /// One for each record.
    QStringList details;
    QStringList warnings;
};

/// Expected against actual for each cell of a trial. It deletes itself when it is closed.
class VerdictDialog : public QDialog {
    Q_OBJECT
public:
    VerdictDialog(QWidget* parent, const QString& title, ShownVerdict shown);

    /// With no mail, the summary says why there is none.
    void showPatch(const QString& summary, const QString& mail = {});
    void addWarnings(const QStringList& warnings);

Q_SIGNALS:
    void saveWanted();

private:
    NoticeBar* m_warnings;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_patch;
    PlainLabel* m_patchSummary;
    QPushButton* m_save;
};

} // namespace crosshatch
