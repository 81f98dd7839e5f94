# One package for each component of install.cmake. `packaging/dev package` builds them.
set(CROSSHATCH_MAINTAINER "Crosshatch contributors <crosshatch@example.org>"
    CACHE STRING "Who answers for the Debian packages")

string(TIMESTAMP changelog_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file("${packaging}/debian/changelog.in" changelog @ONLY)
set(components cli gui)
set(packages crosshatch crosshatch-gui)
foreach(component package IN ZIP_LISTS components packages)
    if(TARGET ${package})
        set(folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/${package}")
        install(FILES "${packaging}/debian/copyright" DESTINATION "${folder}" COMPONENT ${component})
        install_gzipped("${PROJECT_BINARY_DIR}/changelog" "${folder}" ${component})
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build/packages")
set(CPACK_PACKAGE_CONTACT "${CROSSHATCH_MAINTAINER}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SOURCE crosshatch)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME crosshatch)
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS crosshatch-gui)
set(CPACK_DEBIAN_CLI_DESCRIPTION [[triage test results across devices (command line)
Crosshatch shows what a change broke on each backend of PyTorch or a similar
suite, finds the line and the commit behind a skip, and writes patches that
add or remove skips.

This package needs no display, and suits CI hosts.]])

set(CPACK_DEBIAN_GUI_PACKAGE_NAME crosshatch-gui)
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS "crosshatch (= ${PROJECT_VERSION}), qt6-qpa-plugins")
set(CPACK_DEBIAN_GUI_PACKAGE_RECOMMENDS qt6-wayland)
set(CPACK_DEBIAN_GUI_DESCRIPTION [[triage test results across devices (desktop program)
Crosshatch shows what a change broke on each backend of PyTorch or a similar
suite, finds the line and the commit behind a skip, and writes patches that
add or remove skips.

This package holds the window, with a built-in example.]])

include(CPack)
