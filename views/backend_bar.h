#pragma once

#include <QScrollArea>

namespace crosshatch {

class Matrix;

/// A card for each column, of which at most one is chosen.
class BackendBar : public QScrollArea {
    Q_OBJECT
public:
    explicit BackendBar(QWidget* parent = nullptr);

    /// Keeps the choice if the matrix has that column.
    void show(const Matrix& matrix);
    /// Empty if none is.
    const std::string& chosenColumn() const { return m_chosen; }
    void choose(const std::string& column);

Q_SIGNALS:
    void choiceChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    std::string m_chosen;
};

} // namespace crosshatch
