#!/usr/bin/env bash
# Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, for a Linux machine on which its
# own install step cannot download one. Needs micromamba and g++, and prints the variable to set.
# Its argument, if any, is the folder for libtensorflow.
set -euo pipefail
root="$(dirname "$0")/.."
tensorflow="$(realpath -m "${1:-$root/.tools/tensorflow}")"
cd "$root"

package=node_modules/@tensorflow/tfjs-node
headers="$(dirname "$(node -p process.execPath)")/../include/node"

[ -d "$tensorflow/lib" ] ||
  micromamba create -y -q -p "$tensorflow" -c conda-forge 'libtensorflow=2.19.1=cpu*' >&2
# npm dropped the package when its install step failed.
[ -d "$package" ] || npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund >&2

rm -rf "$package/deps"
ln -s "$tensorflow" "$package/deps"
mkdir -p "$package/lib/napi-v8"
g++ -std=c++17 -O2 -shared -fPIC -DNAPI_VERSION=8 -I"$headers" -I"$tensorflow/include" \
  "$package"/binding/tfjs_b*.cc -L"$tensorflow/lib" -ltensorflow -ltensorflow_framework \
  -Wl,-rpath,"$tensorflow/lib" -o "$package/lib/napi-v8/tfjs_binding.node"

# Node has loaded the system's C++ library by then, and that one is too old for this libtensorflow.
echo "LD_PRELOAD=$tensorflow/lib/libstdc++.so.6"
