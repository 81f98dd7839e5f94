# Builds a grammar of tree-sitter, which Debian does not package, from its makers' npm tarball, as
# the library <language>_grammar. The environment variable `variable` may name a local tarball.
function(crosshatch_grammar language version sha256 variable)
    set(package tree-sitter-${language})
    set(folder "${PROJECT_BINARY_DIR}/${package}-${version}")
    if(NOT EXISTS "${folder}/unpacked")
        file(MAKE_DIRECTORY "${folder}")
        set(tarball "$ENV{${variable}}")
        if(NOT tarball)
            # npm knows the user's registry, proxy and certificates.
            execute_process(COMMAND npm pack --ignore-scripts --loglevel=error ${package}@${version}
                WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failure OUTPUT_QUIET)
            if(failure)
                message(FATAL_ERROR "npm could not fetch ${package} ${version} (${failure}). "
                    "Install npm, or set ${variable} to the absolute path of that tarball.")
            endif()
            set(tarball "${folder}/${package}-${version}.tgz")
        endif()
        file(SHA256 "${tarball}" actual_sha256)
        if(NOT actual_sha256 STREQUAL sha256)
            message(FATAL_ERROR "${tarball} has SHA-256 ${actual_sha256}, not ${sha256}.")
        endif()
        file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}"
             PATTERNS "package/src/*" "package/LICENSE")
        file(TOUCH "${folder}/unpacked")
    endif()

    set(sources "${folder}/package/src")
    add_library(${language}_grammar STATIC "${sources}/parser.c" "${sources}/scanner.c")
    target_include_directories(${language}_grammar PRIVATE "${sources}")
    set_target_properties(${language}_grammar PROPERTIES
        UNITY_BUILD OFF LICENSE_FILE "${folder}/package/LICENSE")
endfunction()

# 0.23 is the last series whose ABI Debian 12's tree-sitter loads.
crosshatch_grammar(python 0.23.6
    aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a CROSSHATCH_GRAMMAR_TARBALL)
crosshatch_grammar(cpp 0.23.4
    615d152f70e7a6bed8f15a93c3c0c264c40dc71c1b6a1445646fff9439e776bc CROSSHATCH_CPP_GRAMMAR_TARBALL)
# It is 17 MB of tables, which gain nothing from the time that these would take.
target_compile_options(cpp_grammar PRIVATE -O0 -g0 -fno-sanitize=all)
