#pragma once

#include "models/items/write_queue.h"

#include <QVariantMap>

#include <filesystem>

namespace crosshatch {

/// What the window keeps between starts. QSettings would write on the GUI thread; this does not.
class Preferences : public QObject {
    Q_OBJECT
public:
    /// Reads the file at once, which is why this is made before the window shows.
    Preferences();

    QVariant value(const QString& key, const QVariant& fallback = {}) const
    {
        return m_values.value(key, fallback);
    }
    void set(const QString& key, const QVariant& value);

Q_SIGNALS:
    void failed(const QString& message);

private:
    QString m_file;
    QVariantMap m_values;
    WriteQueue m_writes;
};

/// Tells apart what is kept for each store, in a key or a file's name.
QString keyOfStore(const std::filesystem::path& store);

} // namespace crosshatch
