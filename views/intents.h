#pragma once

#include "models/domain/source_file.h"
#include "models/items/cell_scope.h"
#include "models/triage/failures/frames.h"

#include <QObject>

namespace crosshatch {

/// What a user may ask for on any page. Pages emit these, and the window sees to them.
class Intents : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void showQuery(const QString& query);
    void showCells(const crosshatch::CellScope& scope);
    /// Opens another stored run, with no base.
    void showQueryInRun(const QString& run, const QString& query);
    /// In the ledger.
    void showSite(const crosshatch::Location& site);
    /// The source of a frame of one of the head's tracebacks.
    void showFrame(const crosshatch::TracebackFrame& frame);
    void reload();
    void chooseRepository();
    void chooseBase();
    void chooseCommit(const QString& run);
    /// Says that the parameter behind a column is no device.
    void disownParameter(const QString& column);

    void openLink(const QString& link);
    void openInEditor(const crosshatch::Location& location);
    /// `what` names the text for the user.
    void copy(const QString& text, const QString& what);
    void save(const QString& path, const QByteArray& bytes);

    /// Good news, shown for a moment.
    void confirm(const QString& text);
    void warn(const QStringList& warnings);
    void fail(const QString& message);
};

} // namespace crosshatch
