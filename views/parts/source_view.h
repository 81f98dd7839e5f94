#pragma once

#include "models/domain/source_file.h"

#include <QPlainTextEdit>

#include <optional>

namespace crosshatch {

/// The lines around a place in a Python file, with their numbers, and that place marked.
class SourceView : public QPlainTextEdit {
    Q_OBJECT
public:
    SourceView();

    void showLocation(const Location& location);
    /// A text beside each line from `firstLine` on, such as its blame. Repeats are left blank.
    void showMargins(std::uint32_t firstLine, const QStringList& margins);
    std::uint32_t firstLine() const { return m_firstLine; }
    std::uint32_t lastLine() const
    {
        return m_firstLine + static_cast<std::uint32_t>(blockCount()) - 1;
    }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paintLineNumbers();
    void placeGutter();
    void markLines();
    QString marginOf(const QTextBlock& block) const;

    QWidget* m_gutter;
    std::uint32_t m_firstLine = 1;
    Location m_location;
    /// The block to keep at the top, until the user moves.
    std::optional<int> m_wantedTop;
    std::uint32_t m_firstMargin = 0;
    QStringList m_margins;
};

} // namespace crosshatch
