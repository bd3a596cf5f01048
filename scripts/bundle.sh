#!/usr/bin/env bash
# Usage: bundle.sh BINARY FOLDER
# Packs the binary, the numerical libraries that it loads and their licences. `make dist` runs this.
set -euo pipefail
binary=$1
folder=$2
name="$("$binary" --version | tr ' ' -)-$(uname -m)-linux"
root=$folder/$name

rm -rf "$root"
mkdir -p "$root"/{bin,lib,licenses,scripts}
install -s "$binary" "$root/bin/"
cp -r README.md LICENSE-APACHE LICENSE-MIT docs "$root/"
cp scripts/*.{m,txt,ipynb} "$root/scripts/"

add_licence() {
  local file package
  file=$(realpath "$1")
  if package=$(dpkg -S "$file" 2>/dev/null); then
    cp -L "/usr/share/doc/${package%%:*}/copyright" "$root/licenses/${package%%:*}.txt"
  else
    echo "Add the licence of $file to $root/licenses before you pass the archive on." >&2
  fi
}
numerical_libraries() {
  ldd "$1" | awk '$1 ~ /^lib(openblas|gfortran|quadmath|gomp)/ { print $3 }'
}

# OpenBLAS is inside the binary where the system has it as a static library.
add_licence "$(cc -print-file-name=libopenblas.so)"
for library in $(numerical_libraries "$binary"); do
  cp -L "$library" "$root/lib/"
  add_licence "$library"
done

if numerical_libraries "$root/bin/mini-octave" | grep -v "$name"; then
  echo "The binary loads these instead of the libraries beside it." >&2
  exit 1
fi
tar -C "$folder" -czf "$root.tar.gz" "$name"
echo "$root.tar.gz"
