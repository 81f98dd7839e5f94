# Builds tree-sitter's Python grammar, which Debian does not package, from its makers' npm tarball.
# 0.23 is the last series whose ABI Debian 12's tree-sitter loads.
set(grammar_version 0.23.6)
set(grammar_sha256 aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
set(grammar_dir "${PROJECT_BINARY_DIR}/tree-sitter-python-${grammar_version}")

if(NOT EXISTS "${grammar_dir}/unpacked")
    file(MAKE_DIRECTORY "${grammar_dir}")
    set(tarball "$ENV{CROSSHATCH_GRAMMAR_TARBALL}")
    if(NOT tarball)
        # npm knows the user's registry, proxy and certificates.
        execute_process(
            COMMAND npm pack --ignore-scripts --loglevel=error tree-sitter-python@${grammar_version}
            WORKING_DIRECTORY "${grammar_dir}" RESULT_VARIABLE failure OUTPUT_QUIET)
        if(failure)
            message(FATAL_ERROR
                "npm could not fetch tree-sitter-python ${grammar_version} (${failure}). Install "
                "npm, or set CROSSHATCH_GRAMMAR_TARBALL to the absolute path of that tarball.")
        endif()
        set(tarball "${grammar_dir}/tree-sitter-python-${grammar_version}.tgz")
    endif()
    file(SHA256 "${tarball}" actual_sha256)
    if(NOT actual_sha256 STREQUAL grammar_sha256)
        message(FATAL_ERROR "${tarball} has SHA-256 ${actual_sha256}, not ${grammar_sha256}.")
    endif()
    file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${grammar_dir}"
         PATTERNS "package/src/*" "package/LICENSE")
    file(TOUCH "${grammar_dir}/unpacked")
endif()

add_library(python_grammar STATIC
    "${grammar_dir}/package/src/parser.c" "${grammar_dir}/package/src/scanner.c")
target_include_directories(python_grammar PRIVATE "${grammar_dir}/package/src")
set_target_properties(python_grammar PROPERTIES UNITY_BUILD OFF)
