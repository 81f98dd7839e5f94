# conda-forge's compilers and libraries, in environments under build/conda. packaging/dev reads this.

conda_build_packages=(
    sysroot_linux-64=2.28 binutils cmake ninja ccache pkg-config git nodejs
    cli11 'libgit2>=1.9' pugixml libsqlite 'libtree-sitter>=0.25' xxhash zstd libarchive simdjson
    libcurl pcre2 zlib tomlplusplus icu jemalloc cpp-httplib
    python=3.12 pytest pytest-xdist pytest-rerunfailures hatchling tzdata
)
conda_window_packages=('qt6-main>=6.9' qt6-charts libgl-devel fonts-conda-forge)

conda_program() {
    command -v micromamba || command -v "${MAMBA_EXE:-mamba}" || command -v "${CONDA_EXE:-conda}" ||
        fail "This needs micromamba, mamba or conda on the PATH, to take packages from conda-forge."
}

# Takes a name and packages. Makes that environment unless it has them, and puts it on the PATH.
use_environment() {
    environment=$root/build/conda/$1
    local program verb=create asked=$environment/conda-meta/asked-for
    if printf '%s\n' "${@:2}" | grep -qvxFf <(cat "$asked" 2>/dev/null); then
        program=$(conda_program)
        if [[ -e $asked ]]; then verb=install; else rm -rf "$environment"; fi
        echo "Installing from conda-forge into $environment: ${*:2}"
        "$program" "$verb" --quiet --yes --prefix "$environment" \
            --override-channels --channel conda-forge "${@:2}" </dev/null
        printf '%s\n' "${@:2}" >>"$asked"
    fi
    export PATH=$environment/bin:$PATH
}

# Takes the C and C++ compilers of the environment, and hides the system's libraries from them.
compile_with() {
    export CC=$environment/bin/$1 CXX=$environment/bin/$2 CMAKE_PREFIX_PATH=$environment
    export PKG_CONFIG_LIBDIR=$environment/lib/pkgconfig:$environment/share/pkgconfig
    export LDFLAGS="-L$environment/lib -Wl,-rpath,$environment/lib -Wl,-rpath-link,$environment/lib"
    export CROSSHATCH_PYTHON=$environment/bin/python3
    # Those of an environment that the user has activated.
    unset PKG_CONFIG_PATH CFLAGS CXXFLAGS CPPFLAGS
}

# Takes any of the groups window, tests and bench.
provide_conda() {
    local packages=(gcc=14 gxx=14 gtest gmock "${conda_build_packages[@]}")
    [[ " $* " != *" window "* ]] || packages+=("${conda_window_packages[@]}")
    use_environment gcc "${packages[@]}"
    compile_with gcc g++
}

provide_libcxx() {
    # The GoogleTest that conda-forge has built does not link with libc++, so its source is needed.
    install_missing googletest
    use_environment clang clangxx=21 libcxx-devel=21 "${conda_build_packages[@]}" "${conda_window_packages[@]}"
    compile_with clang clang++
}
