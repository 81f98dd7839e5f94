function(crosshatch_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
        # GCC 12 reports std::string concatenation as an overlapping copy (its bug 105329).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CROSSHATCH_WERROR})
endfunction()

# Makes a library of one folder, and records what it may include for tests/layers.
#   USES       layers whose headers it may include, with those that they use
#   LIBRARIES  outside libraries, and HEADERS the patterns of their headers
#   QT         Qt modules, whose classes it may include
#   PROGRAM    an executable made of the folder's main.cpp
function(crosshatch_layer name folder)
    cmake_parse_arguments(PARSE_ARGV 2 layer "" "PROGRAM" "USES;LIBRARIES;HEADERS;QT;RESOURCES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources} ${layer_RESOURCES})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
    crosshatch_warnings(${name})

    set(qt_folders "")
    foreach(module IN LISTS layer_QT)
        target_link_libraries(${name} PUBLIC Qt6::${module})
        get_target_property(module_folders Qt6::${module} INTERFACE_INCLUDE_DIRECTORIES)
        list(FILTER module_folders INCLUDE REGEX "/Qt${module}$")
        list(APPEND qt_folders ${module_folders})
    endforeach()
    if(layer_QT)
        set_target_properties(${name} PROPERTIES AUTOMOC ON AUTORCC ON)
        target_compile_definitions(${name} PUBLIC QT_NO_KEYWORDS)
    endif()

    if(layer_PROGRAM)
        add_executable(${layer_PROGRAM} "${folder}/main.cpp")
        target_link_libraries(${layer_PROGRAM} PRIVATE allocator ${name})
        target_compile_definitions(${name} PUBLIC CROSSHATCH_VERSION="${PROJECT_VERSION}")
        crosshatch_warnings(${layer_PROGRAM})
    endif()

    set(visible "${folder}")
    foreach(used IN LISTS layer_USES)
        get_target_property(inherited ${used} VISIBLE_FOLDERS)
        list(APPEND visible ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    set_target_properties(${name} PROPERTIES VISIBLE_FOLDERS "${visible}")
    set_property(GLOBAL APPEND_STRING PROPERTY CROSSHATCH_LAYER_RULES
        "check_layer(${folder} [[${visible}]] [[${layer_HEADERS}]] [[${qt_folders}]])\n")
endfunction()
