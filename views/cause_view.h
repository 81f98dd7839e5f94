#pragma once

#include "models/triage/causes.h"

#include <QWidget>

class QComboBox;

namespace crosshatch {

class PlainLabel;
class SourceView;

/// The sites behind a skip, one at a time: where it is, who introduced it, and its source.
class CauseView : public QWidget {
    Q_OBJECT
public:
    explicit CauseView(QWidget* parent = nullptr);

    /// There must be at least one.
    void showCauses(std::vector<Cause> causes);
    /// The same causes, now with their origins.
    void showOrigins(std::vector<Cause> causes);
    void showOriginFailure(const QString& message);

private:
    void showChosen();
    void showOrigin();

    std::vector<Cause> m_causes;
    /// Shown in place of an origin, until there is one.
    QString m_originStatus;
    QComboBox* m_chooser;
    PlainLabel* m_place;
    PlainLabel* m_origin;
    PlainLabel* m_subject;
    SourceView* m_source;
};

} // namespace crosshatch
