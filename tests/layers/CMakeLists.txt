get_property(rules GLOBAL PROPERTY CROSSHATCH_LAYER_RULES)
file(CONFIGURE OUTPUT rules.cmake CONTENT "${rules}" @ONLY)

function(add_include_check name root)
    add_test(NAME Layers.${name} COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}"
        "-DRULES=${CMAKE_CURRENT_BINARY_DIR}/rules.cmake"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake")
endfunction()

# Shows that the check can fail, on a tree of one file.
function(add_refusal name layer header)
    file(CONFIGURE OUTPUT "${name}/${layer}/bad.cpp" CONTENT "#include ${header}\n")
    add_include_check(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    set_tests_properties(Layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "bad.cpp: forbidden")
endfunction()

add_include_check(IncludeOnlyWhatTheyMay "${PROJECT_SOURCE_DIR}")
add_refusal(RefuseQtInTheCommandLine app/cli "<QString>")
add_refusal(RefuseSqlInImporters importers/results "<sqlite3.h>")
if(CROSSHATCH_WINDOW)
    add_refusal(RefuseWidgetsInItemModels models/items "<QWidget>")
    add_refusal(RefuseTheStoreInViews views "\"models/store/store.h\"")
    add_refusal(RefuseADetourThroughAParentFolder views "\"views/../importers/history/repository.h\"")
endif()

function(add_source_check name script root)
    add_test(NAME Layers.${name} COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake")
endfunction()

add_source_check(ShareNoNameOfAType check_type_names "${PROJECT_SOURCE_DIR}")
foreach(layer app views)
    file(CONFIGURE OUTPUT twins/${layer}/twin.h CONTENT "namespace a {\nstruct Twin {};\n}\n")
endforeach()
add_source_check(RefuseTwoTypesOfOneName check_type_names "${CMAKE_CURRENT_BINARY_DIR}/twins")
set_tests_properties(Layers.RefuseTwoTypesOfOneName PROPERTIES PASS_REGULAR_EXPRESSION "defined twice")

add_source_check(RegisterAllThatTheyDefine check_registered "${PROJECT_SOURCE_DIR}")
file(CONFIGURE OUTPUT stray/models/stray.cpp CONTENT "\nextern const Style strayStyle{};\n")
add_source_check(RefuseAStyleThatIsNotRegistered check_registered "${CMAKE_CURRENT_BINARY_DIR}/stray")
set_tests_properties(Layers.RefuseAStyleThatIsNotRegistered
    PROPERTIES PASS_REGULAR_EXPRESSION "strayStyle is not registered")

add_source_check(HaveNoCircleOfFolders check_cycles "${PROJECT_SOURCE_DIR}")
file(CONFIGURE OUTPUT circle/models/a.h CONTENT "#include \"models/inner/b.h\"\n")
file(CONFIGURE OUTPUT circle/models/inner/b.h CONTENT "#include \"models/a.h\"\n")
add_source_check(RefuseACircleThroughASubfolder check_cycles "${CMAKE_CURRENT_BINARY_DIR}/circle")
set_tests_properties(Layers.RefuseACircleThroughASubfolder
    PROPERTIES PASS_REGULAR_EXPRESSION "models, models/inner")

add_source_check(NameNoProjectOutsideItsDialect check_project_names "${PROJECT_SOURCE_DIR}")
file(CONFIGURE OUTPUT named/models/named.h CONTENT "bool usesTorch();\n")
add_source_check(RefuseAProjectsNameInTheCore check_project_names "${CMAKE_CURRENT_BINARY_DIR}/named")
set_tests_properties(Layers.RefuseAProjectsNameInTheCore
    PROPERTIES PASS_REGULAR_EXPRESSION "named.h: names a project")
