#!/usr/bin/env bash
# Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, for a Linux machine on which its
# own install step cannot download one. Needs micromamba and g++, and prints the variable to set.
set -euo pipefail
cd "$(dirname "$0")/.."

tensorflow="${1:-$PWD/.tools/tensorflow}"
package=node_modules/@tensorflow/tfjs-node
headers="$(dirname "$(node -p process.execPath)")/../include/node"

[ -d "$tensorflow" ] || micromamba create -y -q -p "$tensorflow" -c conda-forge 'libtensorflow=2.19.1=cpu*' >&2
# npm dropped the package when its install step failed.
[ -d "$package" ] || npm install --ignore-scripts --no-audit --no-fund >&2

ln -sfn "$tensorflow" "$package/deps"
mkdir -p "$package/lib/napi-v8"
g++ -std=c++17 -O2 -shared -fPIC -DNAPI_VERSION=8 -I"$headers" -I"$tensorflow/include" \
  "$package"/binding/tfjs_b*.cc -L"$tensorflow/lib" -ltensorflow -ltensorflow_framework \
  -Wl,-rpath,"$tensorflow/lib" -o "$package/lib/napi-v8/tfjs_binding.node"

# Node has loaded the system's C++ library by then, and that one is too old for this libtensorflow.
echo "LD_PRELOAD=$tensorflow/lib/libstdc++.so.6"
