#include "views/parts/plain_label.h"

#include <QEvent>
#include <QTextLayout>

namespace crosshatch {
namespace {

constexpr qsizetype longestText = 700;

} // namespace

PlainLabel::PlainLabel(const char* name)
{
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::ClickFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void PlainLabel::setPlainText(const QString& text)
{
    m_text = text.size() > longestText ? text.left(longestText) + "…" : text;
    setAccessibleName(m_text);
    setVisible(!text.isEmpty());
    wrap();
}

void PlainLabel::setHue(Hue hue)
{
    m_hue = hue;
    QPalette colours = palette();
    if (colours.color(QPalette::WindowText) == ink(hue, colours))
        return;
    colours.setColor(QPalette::WindowText, ink(hue, colours));
    setPalette(colours);
}

void PlainLabel::changeEvent(QEvent* event)
{
    QLabel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_hue)
        setHue(*m_hue);
}

void PlainLabel::resizeEvent(QResizeEvent* event)
{
    QLabel::resizeEvent(event);
    wrap();
}

/// QLabel breaks lines only between words, and a test's name is one long word.
void PlainLabel::wrap()
{
    QTextLayout layout(QString(m_text).replace('\n', QChar::LineSeparator), font());
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::max(width() - 2, 100));
        lines << m_text.mid(line.textStart(), line.textLength()).remove('\n');
    }
    layout.endLayout();
    setText(lines.join('\n'));
}

} // namespace crosshatch
