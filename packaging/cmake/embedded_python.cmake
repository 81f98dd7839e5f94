# Puts the Python files of a folder of packaging, and any others that are named, into the program.
# They become the definition of a function that `header` declares.
function(crosshatch_embed function header name)
    set(folder "${PROJECT_SOURCE_DIR}/packaging/${name}")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.py")
    set(entries "")
    foreach(file IN LISTS files ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
        file(READ "${folder}/${file}" text)
        string(APPEND entries "        {\"${file}\", R\"python(${text})python\"},\n")
    endforeach()

    set(source "${PROJECT_BINARY_DIR}/${name}_files.cpp")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "@header@"

std::map<std::string_view, std::string_view> crosshatch::@function@()
{
    return {
@entries@    };
}
]])
    target_sources(usecases PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

crosshatch_embed(recorderFiles app/usecases/recorder.h recorder)
crosshatch_embed(runnerFiles app/usecases/trial/trial_folder.h trial run)
