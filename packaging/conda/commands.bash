# Builds or checks the conda packages. packaging/dev reads this.

# Takes further arguments for rattler-build.
run_recipe() {
    # npm fetches the grammars, and needs the user's proxy and certificates for that.
    rattler-build build --recipe "$root/packaging/conda" --channel conda-forge \
        --output-dir "$root/build/conda/channel" --env-isolation none "$@"
}

use_conda_tools() {
    use_environment tools 'rattler-build>=0.63' patchelf jq
}

build_conda_packages() {
    use_conda_tools
    rm -rf "$root/build/conda/channel"
    run_recipe
    echo "Install with: conda install -c file://$root/build/conda/channel -c conda-forge crosshatch"
}

# Sees that the recipe is valid and of this version, and that CMake finds all it needs among the
# recipe's packages alone.
check_conda_recipe() {
    use_conda_tools
    local rendered version packages
    rendered=$(run_recipe --render-only --quiet)
    version=$(jq --raw-output '.[0].recipe.package.version' <<<"$rendered")
    grep -q "^project(Crosshatch VERSION $version " "$root/CMakeLists.txt" ||
        fail "The recipe is of version $version, and CMakeLists.txt is not."
    mapfile -t packages < <(jq --raw-output '.[0].recipe.staging_caches[0].requirements[][]' <<<"$rendered")
    rm -rf "$root/build/conda/recipe"{,-build}
    use_environment recipe "${packages[@]}"
    compile_with "$(uname -m)-conda-linux-gnu-gcc" "$(uname -m)-conda-linux-gnu-g++"
    cmake -S "$root" -B "$root/build/conda/recipe-build" -G Ninja -DBUILD_TESTING=OFF --log-level=WARNING \
        -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF
    echo "The recipe is valid, and its packages are enough to configure the build."
}
