# docs/reference/installing.md says how to build this, and how much of it has been tried.
id: io.github.clkiln.Kiln
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
sdk-extensions:
  - org.freedesktop.Sdk.Extension.llvm21
command: clkiln

finish-args:
  # The window.
  - --socket=wayland
  # The window, where there is no Wayland, and the shared memory that X11 draws through.
  - --socket=fallback-x11
  - --share=ipc
  # The GPU, for kernels and for drawing.
  - --device=dri
  # A kernel's headers, a project's files and the command line's paths. The portal shares a chosen
  # file without its neighbours.
  - --filesystem=home

build-options:
  append-path: /usr/lib/sdk/llvm21/bin
  prepend-ld-library-path: /usr/lib/sdk/llvm21/lib
  # Where bundle-llvm puts LLVM. In /app/lib, it would take the place of the one that Mesa brings.
  ldflags: -Wl,-rpath,/app/lib/llvm/lib

modules:
  - name: pocl
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DWITH_LLVM_CONFIG=/usr/lib/sdk/llvm21/bin/llvm-config
      # Built-in functions for each kind of x86-64 processor, not only for the builder's.
      - -DKERNELLIB_HOST_CPU_VARIANTS=distro
      - -DENABLE_ICD=ON
      # Kiln looks here. OCL_ICD_VENDORS would do too, but would hide the runtime's drivers.
      - -DPOCL_INSTALL_ICD_VENDORDIR=/app/etc/OpenCL/vendors
      - -DINSTALL_OPENCL_HEADERS=OFF
      - -DENABLE_HWLOC=OFF
      - -DENABLE_TESTS=OFF
      - -DENABLE_EXAMPLES=OFF
      - -DENABLE_POCLCC=OFF
      # Kiln builds only source, and the SDK's translator would not be there at run time.
      - -DENABLE_SPIRV=OFF
    # If it finds no recent ICD loader, PoCL only warns, and builds a libOpenCL of its own.
    post-install:
      - test -f /app/etc/OpenCL/vendors/pocl.icd
    cleanup:
      - /lib/pkgconfig
    sources:
      - type: git
        url: https://github.com/pocl/pocl
        tag: v7.1
        commit: a6f7e5cc223cdf6254ff62ea1f37a9aa8a52d778

  - name: oclgrind
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DLIBDIR_SUFFIX=
      - -DLLVM_DIR=/usr/lib/sdk/llvm21/lib/cmake/llvm
      - -DCLANG_ROOT=/usr/lib/sdk/llvm21
    # /include stays: it holds the precompiled headers that every build loads.
    cleanup:
      - /bin
      - /lib/liboclgrind-rt.so
    sources:
      - type: git
        url: https://github.com/jrprice/Oclgrind
        tag: v26.03.1
        commit: 6c56c5176fdd3f8ace00b91a3be394c50d22462f

  # After the drivers, which are written against their own copies.
  - name: opencl-headers
    buildsystem: simple
    build-commands:
      - install -D -m 644 -t /app/include/CL CL/*.h
    cleanup:
      - '*'
    sources:
      - type: archive
        url: https://github.com/KhronosGroup/OpenCL-Headers/archive/refs/tags/v2025.07.22.tar.gz
        sha256: 98f0a3ea26b4aec051e533cb1750db2998ab8e82eda97269ed6efe66ec94a240

  - name: cmark
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DCMARK_STATIC=OFF
      - -DCMARK_TESTS=OFF
    cleanup:
      - /bin
      - /include
      - /lib/cmake
      - /lib/pkgconfig
      - /share/man
    sources:
      - type: archive
        url: https://github.com/commonmark/cmark/archive/refs/tags/0.30.2.tar.gz
        sha256: 6c7d2bcaea1433d977d8fed0b55b71c9d045a7cdf616e3cd2dce9007da753db3

  - name: kiln
    buildsystem: meson
    config-opts:
      - -Dassist=enabled
      - -Dtests=false
    sources:
      - type: dir
        path: ..
        skip:
          - .git
          - _build
          - build

  # Last, as it copies what the others have linked, and as its ld must not build them.
  - name: llvm
    buildsystem: simple
    build-commands:
      - ./bundle-llvm
    sources:
      - type: file
        path: bundle-llvm
