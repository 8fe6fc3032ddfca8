# Turns the real manifest into one for the stand-in. Only the runtime's name, the place of each source
# and the module of Oclgrind change. $folder is that of the manifest, and $sources is what
# fetch-sources has made. The other arguments are for Meson.

# Debian has these two in other archives than the manifest names. The others keep their checksums.
def repacked: {pocl: "pocl.tar", "rocm-device-libs": "rocm-device-libs.tar.xz"};

def from_debian($name):
  if has("path") then .path |= $folder + "/" + .
  elif has("url") | not then .
  elif repacked | has($name) then {type: "archive", path: ($sources + "/" + repacked[$name])}
  else del(.url) + {path: ($sources + "/" + $name + ".tar.gz")}
  end;

def debians_oclgrind: {
  name: "oclgrind",
  buildsystem: "simple",
  "build-commands": [
    "mkdir -p /app/bin && cp -a usr /app/debian && ln -s ../debian/lib/llvm-14/bin/llvm-config /app/bin/llvm-config-14",
    "cp -a usr/include/oclgrind /app/include",
    "cp -a usr/lib/oclgrind/*-icd.so lib/*/libreadline.so.* /app/lib",
    "cd usr/lib/*-linux-gnu && cp -a oclgrind liboclgrind* libLLVM-14.so.1 libxml2.so.* libicuuc.so.* libicudata.so.* /app/lib",
    "install -D -m 644 usr/share/doc/oclgrind/copyright \"$LICENSES/oclgrind/LICENSE\""
  ],
  cleanup: ["/bin", "/debian", "/include"],
  sources: [{type: "archive", path: ($sources + "/oclgrind.tar")}]
};

. + {runtime: "org.standin.Platform", sdk: "org.standin.Sdk"}
| del(."sdk-extensions")
| .modules[] |= (.name as $name | if $name == "oclgrind" then debians_oclgrind else .sources[] |= from_debian($name) end)
| (.modules[] | select(.name == "kiln") | ."config-opts") += $ARGS.positional
