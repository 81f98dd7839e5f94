// conda-forge's Qt is built for libstdc++. These are the few of its functions that the window uses
// and that take or give a type of the standard library, so that it can be tested with libc++.

#include <QException>
#include <QJsonObject>
#include <QtCore/qtestsupport_core.h>

#include <thread>

class QUnhandledExceptionPrivate : public QSharedData {};

// It cannot carry libc++'s exception. Jobs catch their own, so nothing asks for that.
QUnhandledException::QUnhandledException(std::exception_ptr) noexcept {}

QByteArray QByteArray::fromStdString(const std::string& text)
{
    return {text.data(), std::ssize(text)};
}

std::string QByteArray::toStdString() const
{
    return {begin(), end()};
}

std::string QString::toStdString() const
{
    return toUtf8().toStdString();
}

QJsonObject::QJsonObject(std::initializer_list<std::pair<QString, QJsonValue>> members)
    : QJsonObject()
{
    for (const auto& [key, value] : members)
        insert(key, value);
}

void QTest::qSleep(std::chrono::milliseconds time)
{
    std::this_thread::sleep_for(time);
}
