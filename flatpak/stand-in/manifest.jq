# Turns the real manifest into one for the stand-in runtime. Only the runtime and the modules that
# download their sources change. Arguments: $folder is that of the manifest; the others are for Meson.

def debian_drivers: {
  name: "debian-drivers",
  buildsystem: "simple",
  "build-commands": [
    "arch=$(cc -print-multiarch) && mkdir -p /app/lib/$arch /app/share && cp -a /usr/lib/$arch/libpocl.so.* /usr/lib/$arch/pocl /app/lib/$arch",
    "cp -a /usr/share/pocl /app/share",
    "mkdir -p /app/etc/OpenCL/vendors && realpath /app/lib/*/libpocl.so.2 >/app/etc/OpenCL/vendors/pocl.icd",
    "cp -a /usr/lib/*/liboclgrind-*.so /usr/lib/*/oclgrind /usr/lib/oclgrind/liboclgrind-rt-icd.so /app/lib"
  ]
};

. + {runtime: "org.standin.Platform", sdk: "org.standin.Sdk", "runtime-version": "1", "appstream-compose": false}
| del(."sdk-extensions")
| .modules |= [debian_drivers] + map(select(all(.sources[]; has("path"))))
| (.modules[].sources[]?.path) |= $folder + "/" + .
| (.modules[] | select(.name == "kiln") | ."config-opts") += $ARGS.positional
