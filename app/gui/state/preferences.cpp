#include "app/gui/state/preferences.h"

#include "app/gui/state/qt_paths.h"
#include "models/domain/error.h"
#include "models/files/locations.h"

#include <QCryptographicHash>
#include <QSettings>

namespace crosshatch {

Preferences::Preferences()
{
    connect(&m_writes, &WriteQueue::failed, this, &Preferences::failed);
    try {
        m_file = fromPath(settingsFolder() / "window.ini");
    } catch (const Error&) {
        // With no home folder, the window still works. It only forgets.
        return;
    }
    const QSettings settings(m_file, QSettings::IniFormat);
    for (const QString& key : settings.allKeys())
        m_values[key] = settings.value(key);
}

void Preferences::set(const QString& key, const QVariant& value)
{
    if (std::exchange(m_values[key], value) == value || m_file.isEmpty())
        return;
    m_writes.add([file = m_file, key, value](const std::stop_token&) {
        QSettings settings(file, QSettings::IniFormat);
        settings.setValue(key, value);
        settings.sync();
        if (settings.status() == QSettings::AccessError)
            throw Error(file.toStdString(),
                        "cannot be written, so the window's settings are not kept");
    });
}

QString keyOfStore(const std::filesystem::path& store)
{
    return QCryptographicHash::hash(store.c_str(), QCryptographicHash::Sha256).toHex().left(16);
}

} // namespace crosshatch
