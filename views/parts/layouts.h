#pragma once

#include <QBoxLayout>
#include <QSplitter>

class QLineEdit;
class QPushButton;

namespace crosshatch {

/// A widget, a layout or, with neither, empty room.
struct LayoutPart {
    LayoutPart(QWidget* part) : widget(part) {}
    LayoutPart(QLayout* part) : layout(part) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

/// The part takes the room that is left.
LayoutPart stretched(LayoutPart part = static_cast<QWidget*>(nullptr));

QBoxLayout* rowOf(std::initializer_list<LayoutPart> parts);
QBoxLayout* columnOf(std::initializer_list<LayoutPart> parts);
/// A column with the margins of a page.
QBoxLayout* pageOf(std::initializer_list<LayoutPart> parts);
QWidget* widgetOf(QLayout* layout);
/// A column with some room under the tabs.
QWidget* tabOf(std::initializer_list<LayoutPart> parts);

/// `name` is for finding it, and `title` for those who cannot see it.
template <typename Widget>
Widget* withName(Widget* widget, const char* name, const QString& title = {})
{
    widget->setObjectName(name);
    widget->setAccessibleName(title);
    return widget;
}

QWidget* headingOf(const QString& text);
QLineEdit* lineEditOf(const char* name, const QString& placeholder);
/// Enter in a dialog does not press it.
QPushButton* plainButtonOf(const char* name, const QString& text);

/// The window remembers the sizes of splitters by their names.
QSplitter* splitterOf(const char* name, QWidget* left, QWidget* right, int leftPercent);

} // namespace crosshatch
