set(CROSSHATCH_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with pytest, for the tests")
set(CROSSHATCH_GOOGLETEST_SOURCE "" CACHE PATH "Build this GoogleTest, and use no installed one")
if(CROSSHATCH_GOOGLETEST_SOURCE)
    set(INSTALL_GTEST OFF)
    add_subdirectory("${CROSSHATCH_GOOGLETEST_SOURCE}" googletest EXCLUDE_FROM_ALL SYSTEM)
else()
    find_package(GTest REQUIRED)
endif()
# Debian describes it for pkg-config, and conda-forge for CMake.
find_package(httplib QUIET)
if(httplib_FOUND)
    # It looks up names with a function that glibc before 2.34 keeps apart.
    target_link_libraries(httplib::httplib INTERFACE anl)
else()
    pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::HTTPLIB)
endif()
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(bench)

# Optimising test code takes longer than it saves.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC cli GTest::gmock)
# In one file, so that the others are the same in every checkout and come from the compiler's cache.
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\";CMAKE_PROGRAM=\"${CMAKE_COMMAND}\";PYTHON_PROGRAM=\"${CROSSHATCH_PYTHON}\"")
crosshatch_warnings(test_support)

function(add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "" "" "FOLDERS;LIBRARIES")
    list(TRANSFORM program_FOLDERS APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${program_FOLDERS})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE test_support ${program_LIBRARIES})
    add_dependencies(${name} crosshatch)
    crosshatch_warnings(${name})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES TIMEOUT 300 LABELS ${name})
endfunction()

add_test_program(core_tests LIBRARIES GTest::gtest_main
    FOLDERS models/domain models/suite models/triage models/review models/lint models/documents models/patch models/store importers
        models/projects models/trial app/usecases app/cli)
if(CROSSHATCH_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_test_program(window_tests LIBRARIES gui Qt6::Test httplib::httplib
        FOLDERS models/items views app/gui)
    target_sources(window_tests PRIVATE system/support/mock_server.cpp system/support/child_process.cpp)
    add_dependencies(core_tests crosshatch-gui)
    add_dependencies(window_tests crosshatch-gui)
endif()
# Those that start servers or kill processes are apart, so that the rest stay quick.
add_test_program(system_tests LIBRARIES GTest::gtest_main httplib::httplib FOLDERS system)
add_library(kill_switch MODULE system/support/kill_switch.c)
set_target_properties(kill_switch PROPERTIES UNITY_BUILD OFF)
target_compile_options(kill_switch PRIVATE -fno-sanitize=all)
target_link_options(kill_switch PRIVATE -fno-sanitize=all)
add_dependencies(system_tests kill_switch)
set_source_files_properties(system/support/mock_server.cpp system/support/child_process.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The recorder is Python, so the sanitizers would only run its tests again.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    file(GLOB recorder_tests CONFIGURE_DEPENDS recorder/test_*.py)
    foreach(file IN LISTS recorder_tests)
        cmake_path(GET file STEM name)
        add_test(NAME Recorder.${name}
            COMMAND "${CROSSHATCH_PYTHON}" -B -m pytest -p no:cacheprovider -ra "${file}")
        set_tests_properties(Recorder.${name} PROPERTIES TIMEOUT 600 LABELS recorder_tests)
    endforeach()
endif()
add_subdirectory(fuzz)
add_subdirectory(layers)
