#pragma once

#include "models/domain/source_file.h"

#include <QPlainTextEdit>

namespace crosshatch {

/// The lines around a place in a Python file, with their numbers, and that place marked.
class SourceView : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit SourceView(QWidget* parent = nullptr);

    void showLocation(const Location& location);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLineNumbers();
    void placeGutter();

    QWidget* m_gutter;
    std::uint32_t m_firstLine = 1;
};

} // namespace crosshatch
