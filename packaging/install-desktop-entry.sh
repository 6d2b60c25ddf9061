#!/bin/sh
# Adds the app to this user's application menu, and makes it open .snl files.
# Usage: install-desktop-entry.sh [PROGRAM]; by default the snl-desktop beside this script or on PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

program=${1:-$here/snl-desktop}
[ $# -gt 0 ] || [ -x "$program" ] || program=$(command -v snl-desktop || true)
[ -x "$program" ] || { echo "Give the path of the snl-desktop program." >&2; exit 2; }
icon=$here/icon.svg
[ -f "$icon" ] || icon=$here/../resources/icon.svg

install -D -m 644 "$icon" "$data/icons/hicolor/scalable/apps/snl-desktop.svg"
install -D -m 644 "$here/snl-desktop.xml" "$data/mime/packages/snl-desktop.xml"
mkdir -p "$data/applications"
quoted=$(realpath -s "$program" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/snl-desktop.desktop"
    printf 'Exec="%s" %%f\n' "$quoted"
} > "$data/applications/snl-desktop.desktop"

if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Added Snakes and Ladders Lab to the application menu."
