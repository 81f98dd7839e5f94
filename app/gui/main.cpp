#include "app/gui/main_window.h"
#include "app/gui/state/qt_paths.h"
#include "views/app_icon.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>
#include <iostream>

namespace {

constexpr int failureStatus = 2;

[[noreturn]] void fail(const QString& message)
{
    std::cerr << "crosshatch: " << message.toStdString() << std::endl;
    std::_Exit(failureStatus);
}

/// Qt would abort, with a core dump, where there is no display.
void reportStartMessage(QtMsgType type, const QMessageLogContext& /*context*/,
                        const QString& message)
{
    if (type == QtFatalMsg)
        fail("the window cannot be opened; is there a display? The other commands need none.");
    if (type == QtWarningMsg || type == QtCriticalMsg)
        std::cerr << message.toStdString() << '\n';
}

} // namespace

int main(int argc, char** argv)
{
    using namespace crosshatch;

    // A limit on file size is then an error that can be explained, and not a kill.
    std::signal(SIGXFSZ, SIG_IGN);
    QStringList arguments;
    for (const char* argument : std::span(argv, static_cast<std::size_t>(argc)))
        arguments << QFile::decodeName(argument);
    QCommandLineParser parser;
    parser.addOptions({{"store", {}, "FILE"},
                       {"repo", {}, "DIR"},
                       {"rev", {}, "REV"},
                       {"source", {}, "DIR"},
                       {"no-cache", ""},
                       {"demo", ""},
                       {"version", ""},
                       {{"h", "help"}, ""}});
    if (!parser.parse(arguments))
        fail(parser.errorText() + " See --help.");
    if (parser.positionalArguments().size() > 2)
        fail("at most two bundles can be opened: base and head");
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("version")
                          ? "crosshatch " CROSSHATCH_VERSION "\n"
                          : "Usage: crosshatch-gui [--store FILE] [--repo DIR] "
                            "[--rev REV] [--source DIR]... [--no-cache] [BUNDLE [BUNDLE]]\n"
                            "       crosshatch-gui --demo\nThe same as "
                            "`crosshatch open` and `crosshatch demo`.\n");
        return 0;
    }

    qInstallMessageHandler(reportStartMessage);
    int programNameOnly = 1;
    const QApplication application(programNameOnly, argv);
    qInstallMessageHandler(nullptr);
    QApplication::setApplicationName("Crosshatch");
    QApplication::setDesktopFileName("org.crosshatch.Crosshatch");
    QApplication::setWindowIcon(appIcon());

    MainWindow window(toPath(parser.value("store")));
    SourceOptions sources{toPath(parser.value("repo")), parser.value("rev").toStdString()};
    sources.ignoresCache = parser.isSet("no-cache");
    for (const QString& folder : parser.values("source"))
        sources.folders.push_back(toPath(folder));
    if (parser.isSet("demo"))
        window.openExample();
    else
        window.openBundles(parser.positionalArguments(), std::move(sources));
    window.show();
    return QApplication::exec();
}
