#pragma once

#include "models/domain/note.h"
#include "models/items/record_model.h"
#include "models/triage/causes/causes.h"
#include "models/triage/matrix.h"

#include <QWidget>

class QTabWidget;

namespace crosshatch {

class Intents;
class LinkRow;
class PlainLabel;
class RecordView;
class SiteView;
class StatePanel;
class TracebackView;

/// All that is known of one cell. showCell() fills the top; the rest follows as it is read.
class Inspector : public QWidget {
    Q_OBJECT
public:
    Inspector(Intents& intents, QAction& compare);

    void showNothing();
    void showCell(const Matrix& matrix, CellAddress at);

    /// Null if the cell has none.
    void showNote(const Note* note);

    void showCauses(const Explanation& explanation);
    void showCauseFailure(const QString& message);
    void askForRepository();
    bool showsHistory() const;
    void showHistory(const QString& summary, RecordTable runs);

    TracebackView& traceback() const { return *m_traceback; }
    SiteView& sites() const { return *m_sites; }

Q_SIGNALS:
    void cellWanted(crosshatch::CellAddress at);
    void historyWanted();

private:
    void showDevices(const Matrix& matrix);

    Intents& m_intents;
    CellAddress m_cell;
    Outcome m_shownOutcome = Outcome::Absent;
    PlainLabel* m_name;
    PlainLabel* m_place;
    PlainLabel* m_outcome;
    PlainLabel* m_message;
    PlainLabel* m_note;
    LinkRow* m_noteLink;
    QTabWidget* m_tabs;
    TracebackView* m_traceback;
    SiteView* m_sites;
    StatePanel* m_causes;
    RecordView* m_devices;
    PlainLabel* m_historySummary;

    RecordView* m_history;
    StatePanel* m_state;
};

} // namespace crosshatch
