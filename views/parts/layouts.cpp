#include "views/parts/layouts.h"

#include "views/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace crosshatch {
namespace {

QBoxLayout* boxOf(QBoxLayout::Direction direction, std::initializer_list<LayoutPart> parts)
{
    auto* box = new QBoxLayout(direction);
    box->setContentsMargins({});
    box->setSpacing(6);
    for (const LayoutPart& part : parts) {
        if (part.widget)
            box->addWidget(part.widget, part.stretch);
        else if (part.layout)
            box->addLayout(part.layout, part.stretch);
        else
            box->addStretch(part.stretch);
    }
    return box;
}

} // namespace

LayoutPart stretched(LayoutPart part)
{
    part.stretch = 1;
    return part;
}

QBoxLayout* rowOf(std::initializer_list<LayoutPart> parts)
{
    return boxOf(QBoxLayout::LeftToRight, parts);
}

QBoxLayout* columnOf(std::initializer_list<LayoutPart> parts)
{
    return boxOf(QBoxLayout::TopToBottom, parts);
}

QBoxLayout* pageOf(std::initializer_list<LayoutPart> parts)
{
    QBoxLayout* column = columnOf(parts);
    column->setContentsMargins(8, 8, 8, 6);
    return column;
}

QWidget* widgetOf(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget* tabOf(std::initializer_list<LayoutPart> parts)
{
    QWidget* tab = widgetOf(columnOf(parts));
    tab->layout()->setContentsMargins(0, 6, 0, 0);
    return tab;
}

QWidget* headingOf(const QString& text)
{
    auto* heading = new QLabel(text);
    heading->setFont(bolder(heading->font()));
    return heading;
}

QLineEdit* lineEditOf(const char* name, const QString& placeholder)
{
    auto* edit = withName(new QLineEdit, name);
    edit->setPlaceholderText(placeholder);
    return edit;
}

QPushButton* plainButtonOf(const char* name, const QString& text)
{
    auto* button = withName(new QPushButton(text), name);
    button->setAutoDefault(false);
    return button;
}

QSplitter* splitterOf(const char* name, QWidget* left, QWidget* right, int leftPercent)
{
    auto* splitter = withName(new QSplitter, name);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(10);
    splitter->addWidget(left);
    splitter->addWidget(right);
    // Sizes larger than any window act as shares.
    splitter->setSizes({leftPercent * 1000, (100 - leftPercent) * 1000});
    return splitter;
}

} // namespace crosshatch
