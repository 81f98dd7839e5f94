#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <QApplication>

int main(int argc, char** argv)
{
    // No test may need a display, or touch the user's own store and settings.
    const crosshatch::ScratchFolder home;
    for (const char* variable :
         {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().c_str());
    for (const char* variable : {"CROSSHATCH_STORE", "GITHUB_TOKEN", "GH_TOKEN"})
        qunsetenv(variable);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);

    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
