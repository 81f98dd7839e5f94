cmake_minimum_required(VERSION 3.25)
project(Crosshatch VERSION 0.1.0 LANGUAGES C CXX)

option(CROSSHATCH_WERROR "Treat compiler warnings as errors" OFF)
option(CROSSHATCH_WINDOW "Build the window, which needs Qt" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Or no function of a library could be inlined, since another might take its place.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_program(CCACHE ccache)
foreach(launcher CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER)
    if(CCACHE AND NOT ${launcher})
        # With a base folder, and no absolute path in an object, two checkouts share their cached ones.
        set(${launcher} "${CMAKE_COMMAND}" -E env
            "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${CCACHE}")
    endif()
endforeach()
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/grammars.cmake)
include(packaging/cmake/layers.cmake)

set(posix_headers "unistd\\.h" "fcntl\\.h" "sys/.*\\.h")

# What each folder may link and include. docs/architecture.md explains the rows.
crosshatch_layer(domain models/domain
    LIBRARIES ICU::uc PkgConfig::XXHASH PkgConfig::ZLIB HEADERS "unicode/utf(8|16)\\.h" "xxhash\\.h" "zlib\\.h")
crosshatch_layer(suite models/suite USES domain LIBRARIES PkgConfig::PCRE2 HEADERS "pcre2\\.h")
crosshatch_layer(triage models/triage USES suite)
crosshatch_layer(review models/review USES triage)
crosshatch_layer(lint models/lint USES review)
crosshatch_layer(patch models/patch USES review)
crosshatch_layer(documents models/documents USES review)
crosshatch_layer(store models/store USES domain
    LIBRARIES PkgConfig::SQLITE PkgConfig::ZSTD HEADERS "sqlite3\\.h" "zstd\\.h" ${posix_headers})
crosshatch_layer(files models/files USES domain HEADERS ${posix_headers})
crosshatch_layer(projects models/projects USES triage store)
crosshatch_layer(trial models/trial USES lint store)
crosshatch_layer(results importers/results USES suite
    LIBRARIES pugixml::pugixml PkgConfig::XXHASH PkgConfig::ARCHIVE simdjson::simdjson
        PkgConfig::CURL tomlplusplus::tomlplusplus PkgConfig::ZLIB ICU::uc
    HEADERS "pugixml\\.hpp" "xxhash\\.h" "unicode/.*\\.h" "archive(_entry)?\\.h" "simdjson\\.h"
        "curl/curl\\.h" "fnmatch\\.h" "toml\\+\\+/toml\\.h" "zlib\\.h" ${posix_headers})
crosshatch_layer(python importers/python USES suite
    LIBRARIES PkgConfig::TREE_SITTER python_grammar PkgConfig::XXHASH HEADERS "tree_sitter/api\\.h" "xxhash\\.h")
crosshatch_layer(dialects importers/dialects USES results python patch
    LIBRARIES PkgConfig::XXHASH simdjson::simdjson pugixml::pugixml PkgConfig::TREE_SITTER cpp_grammar
    HEADERS "xxhash\\.h" "simdjson\\.h" "pugixml\\.hpp" "tree_sitter/api\\.h")
# The core declares the list of dialects, and that folder defines it.
target_link_libraries(suite PRIVATE dialects)
set_target_properties(suite PROPERTIES LINK_INTERFACE_MULTIPLICITY 4)
crosshatch_layer(history importers/history USES python
    LIBRARIES PkgConfig::GIT2 PkgConfig::XXHASH HEADERS "xxhash\\.h" "git2(/.*)?\\.h" ${posix_headers})
crosshatch_layer(cache importers/cache USES history triage store files
    LIBRARIES PkgConfig::XXHASH HEADERS "xxhash\\.h")
crosshatch_layer(exports importers/exports USES results store)
crosshatch_layer(usecases app/usecases USES documents lint patch projects trial cache exports
    LIBRARIES Threads::Threads HEADERS ${posix_headers})
include(packaging/cmake/embedded_python.cmake)
crosshatch_layer(cli app/cli USES usecases PROGRAM crosshatch
    LIBRARIES CLI11::CLI11 HEADERS "CLI/CLI\\.hpp" ${posix_headers})
if(CROSSHATCH_WINDOW)
    crosshatch_layer(items models/items USES review QT Core Concurrent)
    crosshatch_layer(views views USES items patch QT Core Gui Widgets Charts Svg)
    crosshatch_layer(gui app/gui USES usecases views PROGRAM crosshatch-gui
        QT Core Concurrent Gui Widgets RESOURCES resources/resources.qrc)
    target_link_libraries(crosshatch-gui PRIVATE window_allocator)
    if(CROSSHATCH_QT_IS_FOR_LIBSTDCXX)
        target_sources(items PRIVATE packaging/cmake/qt_for_libcxx.cpp)
    endif()
endif()

include(packaging/cmake/install.cmake)
include(packaging/cmake/debian_packages.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
