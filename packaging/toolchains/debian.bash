# Debian 12's compiler and libraries, installed with apt-get. packaging/dev reads this.

build_packages=(
    g++ cmake ninja-build ccache pkgconf git
    libcli11-dev libgit2-dev libpugixml-dev libsqlite3-dev libtree-sitter-dev libxxhash-dev
    libzstd-dev libarchive-dev libsimdjson-dev libcurl4-openssl-dev libpcre2-dev zlib1g-dev
    libtomlplusplus-dev libicu-dev libjemalloc-dev libgtest-dev libgmock-dev libcpp-httplib-dev
)
window_packages=(
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev qt6-qpa-plugins
    libgl-dev fonts-dejavu-core
)
test_packages=(
    python3 python3-pytest python3-pytest-xdist python3-pytest-rerunfailures python3-pytest-subtests
    python3-hatchling tzdata
)

# Takes packages, and prints those that are not installed.
missing_among() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            echo "$package"
    done
}

may_become_root() {
    ((EUID == 0)) || { command -v sudo >/dev/null && [[ " $(id -Gn) " == *" sudo "* ]]; } ||
        sudo --non-interactive true 2>/dev/null
}

# Takes the groups of packages that are needed.
debian_suits() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release || return
    # shellcheck disable=SC2046 # A package's name is one word.
    [[ -z $(missing_among $(debian_packages_of "$@")) ]] || may_become_root
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "There is no sudo. Install them as root, and run this again."
    fi
}

update_package_lists() {
    # One unreachable source must not stop the install from the others.
    as_root apt-get update -qq || true
}

install_missing() {
    command -v dpkg-query >/dev/null || fail "This needs Debian 12, for its packages $*."
    local missing
    mapfile -t missing < <(missing_among "$@")
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt-get: ${missing[*]}"
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" </dev/null
}

debian_packages_of() {
    echo "${build_packages[@]}"
    [[ " $* " != *" window "* ]] || echo "${window_packages[@]}"
    [[ " $* " != *" tests "* ]] || echo "${test_packages[@]}"
    [[ " $* " != *" bench "* ]] || echo python3 time
    # npm fetches the grammars. Any npm will do, not only Debian's.
    [[ -n ${CROSSHATCH_GRAMMAR_TARBALL:-} && -n ${CROSSHATCH_CPP_GRAMMAR_TARBALL:-} ]] ||
        command -v npm >/dev/null || echo npm
}

# Takes any of the groups window, tests and bench.
provide_debian() {
    # shellcheck disable=SC2046 # A package's name is one word.
    install_missing $(debian_packages_of "$@")
    # Not one that is earlier on the PATH, which would lack Debian's pytest.
    export CROSSHATCH_PYTHON=/usr/bin/python3
}

# Debian builds ClickHouse for few architectures. Without it, its tests report that they were skipped.
prepare_clickhouse() {
    if [[ $toolchain != debian || $(dpkg --print-architecture) != amd64 ]] ||
        { [[ ! -d $root/build/clickhouse ]] && ! may_become_root; }; then
        echo "Left out: the tests against a real ClickHouse server, which need Debian on amd64, and root."
        return
    fi
    install_missing clickhouse-common
    # The lists of packages may have been deleted since that was installed.
    "$root/packaging/unpack-clickhouse" || { update_package_lists && "$root/packaging/unpack-clickhouse"; }
}
