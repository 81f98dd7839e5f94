# Puts the recorder's files into the program, as the definition of recorderFiles().
set(recorder_folder "${PROJECT_SOURCE_DIR}/packaging/recorder")
file(GLOB_RECURSE recorder_files CONFIGURE_DEPENDS RELATIVE "${recorder_folder}" "${recorder_folder}/*.py")
set(recorder_entries "")
foreach(file IN LISTS recorder_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${recorder_folder}/${file}")
    file(READ "${recorder_folder}/${file}" text)
    string(APPEND recorder_entries "        {\"${file}\", R\"python(${text})python\"},\n")
endforeach()

file(CONFIGURE OUTPUT recorder_files.cpp @ONLY CONTENT [[
#include "app/usecases/recorder.h"

std::map<std::string_view, std::string_view> crosshatch::recorderFiles()
{
    return {
@recorder_entries@    };
}
]])
target_sources(usecases PRIVATE "${PROJECT_BINARY_DIR}/recorder_files.cpp")
set_source_files_properties("${PROJECT_BINARY_DIR}/recorder_files.cpp"
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
