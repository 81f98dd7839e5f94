#include "views/parts/column_picker.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/matrix.h"

namespace crosshatch {

ColumnPicker::ColumnPicker()
{
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(180);
}

void ColumnPicker::offer(const Matrix& matrix, const QString& none, const std::string& except)
{
    const auto before = chosen();
    clear();
    if (!none.isEmpty())
        addItem(none);
    std::size_t mostRed = 0;
    for (std::uint32_t number = 0; number < matrix.columnCount(); ++number) {
        const Matrix::ColumnView& column = matrix.columns()[number];
        if (!column.head || column.name == except)
            continue;
        addItem(toQt(column.name), number);
        const auto red = redResultsIn(column.outcomes);
        if (none.isEmpty() && red > std::exchange(mostRed, std::max(mostRed, red)))
            setCurrentIndex(count() - 1);
    }
    choose(before);
}

void ColumnPicker::choose(const std::string& column)
{
    for (int item = 0; item < count(); ++item) {
        if (itemData(item).isValid() && itemText(item) == toQt(column))
            setCurrentIndex(item);
    }
}

std::string ColumnPicker::chosen() const
{
    return currentData().isValid() ? currentText().toStdString() : "";
}

std::vector<std::string> ColumnPicker::chosenDevices() const
{
    return chosen().empty() ? std::vector<std::string>() : std::vector{chosen()};
}

} // namespace crosshatch
