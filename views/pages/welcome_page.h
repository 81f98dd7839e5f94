#pragma once

#include "views/pages/page.h"

class QPlainTextEdit;

namespace crosshatch {

class RecordView;

/// The ways in: new results, recent comparisons, and the stored runs with what their imports said.
class WelcomePage : public Page {
    Q_OBJECT
public:
    /// `ways` open results, and get a large button each.
    explicit WelcomePage(const QList<QAction*>& ways);

    RecordView* recent;
    RecordView* runs;
    QPlainTextEdit* runDetails;

    QAction* openRuns;
    QAction* renameRun;
    QAction* setCommit;
    QAction* setProject;
    QAction* correctColumn;
    QAction* exportRuns;
    QAction* deleteRuns;

private:
    QAction* addRunAction(const char* name, const QString& text, const QKeySequence& keys = {});
    void enableRunActions();
};

} // namespace crosshatch
