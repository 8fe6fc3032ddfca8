# flatpak/make-bundle builds this. docs/contributing/development.md says how much of it has been tried.
id: io.github.clkiln.Kiln
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
sdk-extensions:
  - org.freedesktop.Sdk.Extension.llvm21
command: clkiln
# A bundle holds no extension, so the translations must be in the application itself.
separate-locales: false
# make-bundle does this, since Debian 12's flatpak-builder would ask the SDK for a tool that it has dropped.
appstream-compose: false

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
  # A bundle is a single file, with no extension for debug information.
  cflags: -g0
  cxxflags: -g0
  strip: true
  env:
    LICENSES: /app/share/licenses/io.github.clkiln.Kiln

cleanup:
  - /include/CL
  - /lib/cmake
  - /lib/pkgconfig
  - /share/cmake
  - /share/pkgconfig

# A change to one module builds all those after it again, so the slow and steady ones come first.
modules:
  # The SDK's ICD loader requires OpenCL-Headers.pc, without which neither PoCL nor Meson finds it.
  - name: opencl-headers
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DBUILD_TESTING=OFF
    post-install:
      - install -D -m 644 -t "$LICENSES/opencl-headers" ../LICENSE
    sources:
      - type: archive
        url: https://github.com/KhronosGroup/OpenCL-Headers/archive/refs/tags/v2025.07.22.tar.gz
        sha256: 98f0a3ea26b4aec051e533cb1750db2998ab8e82eda97269ed6efe66ec94a240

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
    post-install:
      # If it finds no recent ICD loader, PoCL only warns, and builds a libOpenCL of its own.
      - test -f /app/etc/OpenCL/vendors/pocl.icd
      - install -D -m 644 -t "$LICENSES/pocl" ../COPYING ../LICENSE.with.3rdparty
    sources:
      - type: git
        url: https://github.com/pocl/pocl
        tag: v7.1
        commit: a6f7e5cc223cdf6254ff62ea1f37a9aa8a52d778

  # The built-in functions that clang links into a kernel for an AMD GPU.
  - name: rocm-device-libs
    buildsystem: cmake-ninja
    builddir: true
    subdir: amd/device-libs
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DLLVM_DIR=/usr/lib/sdk/llvm21/lib/cmake/llvm
      - -DROCM_DEVICE_LIBS_BITCODE_INSTALL_LOC_NEW=lib/amdgcn
    post-install:
      - install -D -m 644 -t "$LICENSES/rocm-device-libs" ../LICENSE.TXT
    cleanup:
      - /share/doc
    sources:
      - type: archive
        url: https://github.com/ROCm/llvm-project/archive/rocm-7.0.2.tar.gz
        sha256: fd612fa750bebd0c3be0ea642b2cae8ff5c7e00a2280b22b9ea16ee86a11d763
      # CMake 4 refuses the old behaviour of this policy.
      - type: shell
        commands:
          - sed -i /CMP0053/d amd/device-libs/cmake/OCL.cmake

  - name: xxhash
    buildsystem: cmake-ninja
    builddir: true
    subdir: cmake_unofficial
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DXXHASH_BUILD_XXHSUM=OFF
    post-install:
      - install -D -m 644 -t "$LICENSES/xxhash" ../../LICENSE
    cleanup:
      - /include
    sources:
      - type: archive
        url: https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
        sha256: aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80

  - name: cmark
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DCMAKE_INSTALL_LIBDIR=lib
      - -DCMARK_STATIC=OFF
      - -DCMARK_TESTS=OFF
    post-install:
      - install -D -m 644 -t "$LICENSES/cmark" ../COPYING
    cleanup:
      - /bin
      - /include
      - /share/man
    sources:
      - type: archive
        url: https://github.com/commonmark/cmark/archive/refs/tags/0.30.2.tar.gz
        sha256: 6c7d2bcaea1433d977d8fed0b55b71c9d045a7cdf616e3cd2dce9007da753db3

  - name: oclgrind
    buildsystem: cmake-ninja
    builddir: true
    config-opts:
      - -DCMAKE_BUILD_TYPE=Release
      - -DLIBDIR_SUFFIX=
      - -DLLVM_DIR=/usr/lib/sdk/llvm21/lib/cmake/llvm
      - -DCLANG_ROOT=/usr/lib/sdk/llvm21
    post-install:
      - install -D -m 644 -t "$LICENSES/oclgrind" ../LICENSE
    cleanup:
      - /bin
      - /lib/liboclgrind-rt.so
    sources:
      - type: git
        url: https://github.com/jrprice/Oclgrind
        tag: v26.03.1
        commit: 6c56c5176fdd3f8ace00b91a3be394c50d22462f

  - name: kiln
    buildsystem: meson
    build-options:
      env:
        # Meson asks the compiler where Oclgrind is, to learn which LLVM the plug-in needs.
        LIBRARY_PATH: /app/lib
    config-opts:
      - -Dassist=enabled
      - -Doclgrind_plugin=enabled
      - -Dtests=false
    post-install:
      - install -D -m 644 -t "$LICENSES/kiln" ../LICENSE
    sources:
      - type: dir
        path: ..
        skip:
          - .git
          - _build
          - _build-flatpak
          - build

  # Last, as it copies what the others have linked, and as its ld must not build them.
  - name: llvm
    buildsystem: simple
    build-commands:
      - ./bundle-llvm
    sources:
      - type: file
        path: bundle-llvm
