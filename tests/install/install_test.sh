#!/bin/bash
# Installs a build into an empty folder, and runs the program there.
# usage: install_test.sh CMAKE BUILD_FOLDER
set -euo pipefail
trap 'echo "failed: $BASH_COMMAND" >&2' ERR

build=$2
samples=$(realpath "$(dirname "$0")/../data/read")
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
"$1" --install "$build" --prefix "$prefix"
cd "$prefix"

for file in applications/fft-inspector.desktop icons/hicolor/scalable/apps/fft-inspector.svg \
    mime/packages/fft-inspector.xml metainfo/*.metainfo.xml doc/fft-inspector/{copyright,LICENSE,LICENSE.cufft-worker}; do
    test -s share/$file
done

bin/fft-inspector compare --signal random --shape 6x10 --b reference

PATH=$prefix/bin:$PATH PYTHONPATH=share/fft-inspector/python /usr/bin/python3 -c '
import fft_inspector
fft_inspector.assert_fft([1.0, 2.0, 4.0, 3.0], [10, -3 + 1j, 0], like="numpy.rfft")'

# It finds its reader.
bin/fft-inspector read "$samples/float.tif"

# And the host of the user's functions: this refusal comes from there.
grep -q "has no function 'absent'" <(bin/fft-inspector verify --function libm.so.6:absent 2>&1 || true)

# The installed program finds its worker, so it says of cuFFT what the built one does.
diff <(bin/fft-inspector info) <("$build/bin/fft-inspector" info)
libraries=$(find . -type f -executable -exec readelf --dynamic {} + | grep NEEDED)
test "$(grep -ciE 'libcuda|libcufft|libnv' <<<"$libraries")" = 0
test -z "$(find . -name '*.so*')"
# An empty entry in a program's library path would load libraries from the current folder.
test "$(readelf --dynamic "$build"/bin/fft-inspector* | grep -cE 'PATH.*(\[:|::|:\])')" = 0

page=$(zcat share/man/man1/fft-inspector.1.gz)
for subcommand in $(bin/fft-inspector --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
    grep -qx ".SS $subcommand" <<<"$page"
done
grep -qF '\-\-observed' <<<"$page"
