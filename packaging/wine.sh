#!/usr/bin/env bash
# Builds the Windows installer on Linux, under Wine, and tries it.
#
#   wine.sh               build, then try
#   wine.sh build         make dist/snl-desktop-VERSION-setup.exe
#   wine.sh try           install it, use it, upgrade it and uninstall it
#   wine.sh python ARGS   run the Windows Python, as in: wine.sh python -m pytest
#
# Needs Wine 10 or later, makensis, micromamba, pip and a display (xvfb-run will do).
# WORK names the folder for Wine's drive and the Windows Python, which take about 3 GB.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(realpath -m "${WORK:-build/wine}")
python=$work/python
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' snl_desktop/__init__.py)
setup=dist/snl-desktop-$version-setup.exe
export WINEPREFIX=$work/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase=n,b"

fail() { echo "$*" >&2; exit 1; }

# Windows programs get invalid handles from a terminal or a file, but not from a pipe.
windows() { wine "$@" < /dev/null 2>&1 | cat; }

windows_python() { WINEPATH="Z:$python/Library/bin" windows "$python/python.exe" "$@"; }

install_wheels() {
    python3 -m pip install -q --upgrade --no-compile --only-binary=:all: --platform win_amd64 \
        --python-version 3.11 --target "$python/Lib/site-packages" "$@"
}

prepare() {
    [ ! -e "$work/ready" ] || return 0
    rm -rf "$python"
    micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
    rm -rf "${python:?}/lib" "${python:?}/bin" # made for Linux, and Wine would take lib for Lib
    # PySide6 6.10 and later need Windows' own ICU, which Wine lacks. The last three are needed
    # only on Windows, and pip judges that by the system that it runs on.
    install_wheels ".[bundle,test]" PySide6-Essentials==6.8.3 colorama pefile pywin32-ctypes
    windows wineboot --init
    cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32" # numpy needs more than Wine's
    for font in "DejaVu Sans" "DejaVu Sans:bold"; do # for the tests
        cp "$(fc-match -f '%{file}' "$font")" "$WINEPREFIX/drive_c/windows/Fonts"
    done
    touch "$work/ready"
}

build() {
    rm -rf "$python"/Lib/site-packages/snl_desktop* dist/snl-desktop # which may be Linux's
    install_wheels --no-deps .
    windows_python packaging/bundle.py
    makensis -V2 "-DVERSION=$version" packaging/installer.nsi
    echo "Built $setup"
}

has_file_type() { windows reg query 'HKCU\Software\Classes\.snl' > /dev/null; }

try_installer() {
    local user=$WINEPREFIX/drive_c/users/$(id -un)
    local folder=$user/AppData/Local/Programs/snl-desktop
    local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Snakes and Ladders Lab.lnk"
    local board=$folder/mine.snl # where a board is most at risk

    windows "$setup" /S
    [ -f "$shortcut" ] || fail "There is no entry in the Start menu."
    has_file_type || fail "The file type was not added."
    windows_python packaging/try_installed.py "Z:$folder"

    cp resources/presets/classic-47.snl "$board"
    touch "$folder/_internal/obsolete"
    windows "$setup" /S
    [ ! -e "$folder/_internal/obsolete" ] || fail "The upgrade left an old file behind."
    windows "$folder/snl.exe" analyze "Z:$board" > /dev/null || fail "The upgrade does not work."

    windows "$folder/uninstall.exe" /S
    wineserver --wait # the uninstaller goes on as a copy of itself
    [ "$(ls -A "$folder")" = mine.snl ] || fail "Uninstalling left: $(ls -A "$folder")"
    cmp resources/presets/classic-47.snl "$board"
    if [ -e "$shortcut" ] || has_file_type; then fail "The shortcut or the file type is left."; fi
    rm -r "$folder"
    echo "It installs, upgrades and uninstalls, and the user's board is kept."
}

for tool in wine makensis micromamba; do
    command -v $tool > /dev/null || fail "This needs $tool."
done
[ "$(wine --version | sed 's/^wine-\([0-9]*\).*/\1/')" -ge 10 ] || fail "Qt needs Wine 10 or later."
[ -n "${DISPLAY:-}" ] || fail "There is no display. Try: xvfb-run -a $0"

case ${1:-} in
    "") prepare; build; try_installer ;;
    build) prepare; build ;;
    try) prepare; try_installer ;;
    python) prepare; windows_python "${@:2}" ;;
    *) fail "Usage: $0 [build | try | python ARGS]" ;;
esac
