#!/usr/bin/env bash
# Runs pytest, with these arguments, on a Windows build of Python under Wine.
# It needs wine, micromamba and uv. All that it builds goes in $LEDGER_WINE, or else in .wine/.
set -euo pipefail

project=$(cd "$(dirname "$0")/.." && pwd)
folder=$(realpath -m "${LEDGER_WINE:-$project/.wine}")
version=3.12
python=$folder/python
packages=$python/Lib/site-packages

for program in wine micromamba uv; do
    command -v "$program" >/dev/null || { echo "Install $program first." >&2; exit 2; }
done

export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
mkdir -p "$folder"
# Apart from Linux's pytest, whose old folders this one would try to clear.
scratch=$(mktemp -d)
trap 'wineserver -k || true; rm -rf "$scratch"' EXIT

if [ ! -e "$python/python.exe" ]; then
    micromamba create --yes --quiet --platform win-64 --prefix "$python" \
        --override-channels --channel conda-forge "python=$version"
fi
# Wine's WMI cannot answer this module, and Python does without it.
if [ -e "$python/DLLs/_wmi.pyd" ]; then
    mv "$python/DLLs/_wmi.pyd" "$folder/"
fi
if [ ! -e "$WINEPREFIX/ready" ]; then
    wine winecfg -v win10
    touch "$WINEPREFIX/ready"
fi
if ! cmp -s "$project/pyproject.toml" "$folder/installed.toml"; then
    # Later builds of rpds-py, which jsonschema uses, need a DLL that Wine 8 lacks.
    uv pip install --quiet --python-platform windows --python-version "$version" --target "$packages" \
        --editable "$project[test]" "rpds-py<0.18.1"
    cp "$project/pyproject.toml" "$folder/installed.toml"
fi

# Wine shows the whole file system as drive Z.
export WINEPATH="Z:$python;Z:$python/Library/bin" PYTHONPATH="Z:$project"
# Compiling is slow here, and many tests start the program anew.
unset PYTHONDONTWRITEBYTECODE
export PYTHONPYCACHEPREFIX="Z:$folder/compiled"
cd "$project"
# Through pipes, since Python cannot use every file or terminal that Wine hands on.
true | wine "$python/python.exe" -m pytest -p no:cacheprovider --basetemp "Z:$scratch/tests" "$@" 2>&1 | cat
