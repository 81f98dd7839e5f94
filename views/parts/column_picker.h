#pragma once

#include <QComboBox>

#include <cstdint>
#include <string>
#include <vector>

namespace crosshatch {

class Matrix;

/// Picks one of the head's columns, and keeps the choice for other runs that have it.
class ColumnPicker : public QComboBox {
    Q_OBJECT
public:
    ColumnPicker();

    /// With a text for it, choosing none is possible. Without, the first choice is the reddest
    /// column.
    void offer(const Matrix& matrix, const QString& none = {}, const std::string& except = {});
    void choose(const std::string& column);
    /// Empty for none.
    std::string chosen() const;
    /// The same for a filter.
    std::vector<std::string> chosenDevices() const;
    /// Its index in the matrix. There must be a choice.
    std::uint32_t chosenIndex() const { return currentData().toUInt(); }
};

} // namespace crosshatch
