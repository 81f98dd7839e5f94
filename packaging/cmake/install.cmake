# The components are "cli" and "gui". The programs find each other, and nothing else, by their
# place, so any prefix will do.
include(GNUInstallDirs)
set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/crosshatch")
set(packaging "${PROJECT_SOURCE_DIR}/packaging")

# Installs a gzipped copy of a file, with no time in it.
function(install_gzipped file destination component)
    cmake_path(GET file FILENAME name)
    set(gzipped "${PROJECT_BINARY_DIR}/${component}/${name}.gz")
    install(CODE "file(MAKE_DIRECTORY [[${PROJECT_BINARY_DIR}/${component}]])
        execute_process(COMMAND gzip -9 --no-name INPUT_FILE [[${file}]]
            OUTPUT_FILE [[${gzipped}]] COMMAND_ERROR_IS_FATAL ANY)" COMPONENT ${component})
    install(FILES "${gzipped}" DESTINATION "${destination}" COMPONENT ${component})
endfunction()

add_custom_command(OUTPUT crosshatch.1
    COMMAND "${packaging}/manual/write-page" "$<TARGET_FILE:crosshatch>" crosshatch.1
    DEPENDS crosshatch "${packaging}/manual/write-page" "${packaging}/manual/crosshatch.1.in")
add_custom_target(programs ALL DEPENDS crosshatch.1)

install(TARGETS crosshatch COMPONENT cli)
install_gzipped("${PROJECT_BINARY_DIR}/crosshatch.1" "${CMAKE_INSTALL_MANDIR}/man1" cli)
install(FILES "${packaging}/completion.bash" RENAME crosshatch
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" COMPONENT cli)
install(FILES README.md LICENSE DESTINATION "${doc_folder}" COMPONENT cli)
install(DIRECTORY docs DESTINATION "${doc_folder}" COMPONENT cli)
foreach(language python cpp)
    get_target_property(notice ${language}_grammar LICENSE_FILE)
    install(FILES "${notice}" RENAME tree-sitter-${language}
        DESTINATION "${doc_folder}/notices" COMPONENT cli)
endforeach()
# Their headers hold code, which ends up in the programs.
foreach(library cli11 simdjson tomlplusplus xxhash)
    if(EXISTS /usr/share/doc/lib${library}-dev/copyright)
        file(REAL_PATH /usr/share/doc/lib${library}-dev/copyright notice)
        install(FILES "${notice}" RENAME ${library} DESTINATION "${doc_folder}/notices" COMPONENT cli)
    endif()
endforeach()

if(CROSSHATCH_WINDOW)
    add_dependencies(programs crosshatch-gui)
    install(TARGETS crosshatch-gui COMPONENT gui)
    install_gzipped("${packaging}/manual/crosshatch-gui.1" "${CMAKE_INSTALL_MANDIR}/man1" gui)
    set(endings desktop metainfo.xml xml svg)
    set(folders applications metainfo mime/packages icons/hicolor/scalable/apps)
    foreach(ending folder IN ZIP_LISTS endings folders)
        install(FILES "${packaging}/desktop/org.crosshatch.Crosshatch.${ending}"
            DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/${folder}" COMPONENT gui)
    endforeach()
endif()
