#include "app/gui/window_layout.h"

#include "app/gui/state/preferences.h"
#include "views/theme.h"

#include <QActionGroup>
#include <QMenu>
#include <QScreen>
#include <QSplitter>

namespace crosshatch {

void restoreLayout(QWidget& window, const Preferences& preferences)
{
    if (!window.restoreGeometry(preferences.value("layout/window").toByteArray()))
        window.resize(QSize(1600, 950).boundedTo(window.screen()->availableSize() - QSize(10, 40)));
    for (QSplitter* splitter : window.findChildren<QSplitter*>())
        splitter->restoreState(preferences.value("layout/" + splitter->objectName()).toByteArray());
}

void saveLayout(const QWidget& window, Preferences& preferences)
{
    preferences.set("layout/window", window.saveGeometry());
    for (const QSplitter* splitter : window.findChildren<QSplitter*>())
        preferences.set("layout/" + splitter->objectName(), splitter->saveState());
}

void offerThemes(QMenu& menu, Preferences& preferences)
{
    auto* themes = new QActionGroup(&menu);
    Theme chosen = Theme::System;
    for (const auto& [theme, name, title] :
         {std::tuple(Theme::System, "system", QObject::tr("As the &Desktop")),
          {Theme::Light, "light", QObject::tr("&Light")},
          {Theme::Dark, "dark", QObject::tr("Dar&k")}}) {
        QAction* action =
            menu.addAction(title, &menu, [&preferences, wanted = theme, key = QString(name)] {
                preferences.set("theme", key);
                applyTheme(wanted);
            });
        action->setObjectName(name + QString("Theme"));
        action->setActionGroup(themes);
        action->setCheckable(true);
        action->setChecked(preferences.value("theme", "system") == name);
        chosen = action->isChecked() ? theme : chosen;
    }
    applyTheme(chosen);
}

} // namespace crosshatch
