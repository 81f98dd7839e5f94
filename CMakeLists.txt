cmake_minimum_required(VERSION 3.25)
project(Crosshatch VERSION 0.1.0 LANGUAGES C CXX)

option(CROSSHATCH_WERROR "Treat compiler warnings as errors" OFF)
option(CROSSHATCH_WINDOW "Build the window, which needs Qt" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base folder, two checkouts share their cached objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE}")
endif()

include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/python_grammar.cmake)
include(packaging/cmake/layers.cmake)

set(posix_headers "unistd\\.h" "fcntl\\.h" "sys/.*\\.h")

# What each folder may link and include. docs/architecture.md explains the rows.
crosshatch_layer(domain models/domain)
crosshatch_layer(triage models/triage USES domain LIBRARIES PkgConfig::PCRE2 HEADERS "pcre2\\.h")
crosshatch_layer(documents models/documents USES triage)
crosshatch_layer(patch models/patch USES domain)
crosshatch_layer(store models/store USES domain
    LIBRARIES SQLite::SQLite3 PkgConfig::ZSTD HEADERS "sqlite3\\.h" "zstd\\.h" ${posix_headers})
crosshatch_layer(results importers/results USES domain
    LIBRARIES pugixml::pugixml PkgConfig::XXHASH PkgConfig::ARCHIVE simdjson::simdjson
        PkgConfig::CURL PkgConfig::TOML PkgConfig::ZLIB
    HEADERS "pugixml\\.hpp" "xxhash\\.h" "iconv\\.h" "archive(_entry)?\\.h" "simdjson\\.h"
        "curl/curl\\.h" "fnmatch\\.h" "toml\\+\\+/toml\\.h" "zlib\\.h" ${posix_headers})
crosshatch_layer(skips importers/skips USES domain
    LIBRARIES PkgConfig::TREE_SITTER python_grammar PkgConfig::XXHASH simdjson::simdjson
    HEADERS "tree_sitter/api\\.h" "xxhash\\.h" "simdjson\\.h")
crosshatch_layer(history importers/history USES domain skips
    LIBRARIES PkgConfig::GIT2 HEADERS "git2(/.*)?\\.h" ${posix_headers})
crosshatch_layer(workspace app/workspace
    USES domain triage documents patch store results skips history
    LIBRARIES Threads::Threads PkgConfig::XXHASH HEADERS "xxhash\\.h" ${posix_headers})
crosshatch_layer(cli app/cli USES workspace PROGRAM crosshatch
    LIBRARIES CLI11::CLI11 HEADERS "CLI/CLI\\.hpp" ${posix_headers})
if(CROSSHATCH_WINDOW)
    crosshatch_layer(items models/items USES triage QT Core Concurrent)
    crosshatch_layer(views views USES items QT Core Gui Widgets Charts Svg)
    crosshatch_layer(gui app/gui USES workspace views PROGRAM crosshatch-gui
        HEADERS "malloc\\.h" QT Core Concurrent Gui Widgets RESOURCES resources/resources.qrc)
endif()

include(packaging/cmake/install.cmake)
include(packaging/cmake/debian_packages.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
