#!/usr/bin/env bash
# Run by rattler-build, in a copy of the checkout.
set -euo pipefail

# shellcheck disable=SC2086 # CMAKE_ARGS holds several arguments.
cmake --preset release $CMAKE_ARGS -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$PREFIX"
cmake --build --preset release --parallel "$CPU_COUNT"
cmake --install build/release --strip

# Their headers hold code, which ends up in the programs.
for library in cli11 simdjson tomlplusplus xxhash; do
    package=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$PREFIX/conda-meta/$library"-[0-9]*.json)
    cat "$package"/info/licenses/* >"$PREFIX/share/doc/crosshatch/notices/$library"
done
