#pragma once

#include "models/domain/skip_site.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTimer;

namespace crosshatch {

class NoticeBar;
class PlainLabel;

/// Previews a patch. It does not make one: it says when the user's wishes change.
class PatchDialog : public QDialog {
    Q_OBJECT
public:
    PatchDialog(Effect effect, QWidget* parent);

    Effect effect() const;
    QString reason() const;

    void showPatch(const QString& diff, const QString& summary, const QStringList& warnings);
    void showSaved(const QString& path);
    void showFailure(const QString& message);

Q_SIGNALS:
    void wishesChanged();
    void saveWanted(const QString& path);

private:
    void showWorking();
    void askWhereToSave();

    QComboBox* m_effect;
    QLineEdit* m_reason;
    QTimer* m_typingPause;
    PlainLabel* m_summary;
    NoticeBar* m_notice;
    QPlainTextEdit* m_preview;
    QPushButton* m_copy;
    QPushButton* m_save;
    QString m_diff;
};

} // namespace crosshatch
