#!/bin/sh
# Finite differences as a tool for `harness difftest --tool`. The argument is the path of program.c.
set -e
folder=$(dirname "$1")
gcc -iquote "$folder" -pipe "$(dirname "$0")/finite-differences.c" -o "$folder/tool"
"$folder/tool"
