# `packaging/dev conda` builds this with rattler-build.
context:
  version: 0.1.0

recipe:
  name: crosshatch
  version: ${{ version }}

source:
  path: ../..

outputs:
  # Compiled once; the two packages below each take their files from it.
  - staging:
      name: programs
    requirements:
      build:
        - ${{ compiler("c") }}
        - ${{ compiler("cxx") }}
        - ${{ stdlib("c") }}
        - cmake >=3.25
        - ninja
        - pkg-config
        - nodejs
      host:
        - cli11
        - icu
        - jemalloc
        - libarchive
        - libcurl
        - libgit2 >=1.9
        - libsqlite
        - libtree-sitter >=0.25
        - pcre2
        - pugixml
        - simdjson
        - tomlplusplus
        - xxhash
        - zlib
        - zstd
        - qt6-main >=6.9
        - qt6-charts
        - libgl-devel
    build:
      script:
        file: build.sh

  - package:
      name: crosshatch-cli
    inherit: programs
    build:
      files:
        - bin/crosshatch
        - share/bash-completion/**
        - share/doc/**
        - share/man/man1/crosshatch.1.gz
    requirements:
      ignore_run_exports:
        from_package: [qt6-main, qt6-charts, libgl-devel]
    tests:
      - script:
          - test "$(crosshatch --version)" = "crosshatch ${{ version }}"
          - test ! -e "$PREFIX/lib/libQt6Core.so.6"
          - packaging/try-programs cli
        files:
          source: [packaging/try-programs, resources/example/]
        requirements:
          run: [git]
    about:
      summary: Triage test results across devices (the command line, without Qt)
      license: GPL-3.0-only
      license_file: LICENSE

  - package:
      name: crosshatch
    inherit: programs
    build:
      files:
        - bin/crosshatch-gui
        - share/applications/**
        - share/icons/**
        - share/man/man1/crosshatch-gui.1.gz
        - share/metainfo/**
        - share/mime/**
    requirements:
      run:
        - ${{ pin_subpackage("crosshatch-cli", exact=True) }}
    tests:
      - script:
          - packaging/try-programs window
        files:
          source: [packaging/try-programs]
    about:
      summary: Triage test results across devices (the window and the command line)
      license: GPL-3.0-only
      license_file: LICENSE
