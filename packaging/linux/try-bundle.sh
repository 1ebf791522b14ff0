#!/usr/bin/env bash
# Use the built archive as someone with no Python would: xvfb-run -a packaging/linux/try-bundle.sh
# It needs xdotool, xclip, desktop-file-validate and appstreamcli.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
home=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$home"' EXIT
cd "$home"

dpkg-deb -x "$root"/dist/*.deb deb
desktop-file-validate deb/usr/share/applications/*.desktop
appstreamcli validate --no-net deb/usr/share/metainfo/*.xml

tar -xf "$root"/dist/*.tar.gz
# The only program in reach stands in for the file manager, and notes the library path that it is given.
mkdir bin
printf '#!/bin/sh\necho "path: $LD_LIBRARY_PATH" > "$HOME/opened.txt"\n' > bin/xdg-open
chmod +x bin/xdg-open
desk() { env -i PATH="$home/bin" HOME="$home" DISPLAY="$DISPLAY" XAUTHORITY="${XAUTHORITY:-}" LANG=C.UTF-8 "$home/fato-desk/fato-desk" "$@" --lang en; }
focus() { xdotool windowfocus --sync "$(timeout 30 xdotool search --sync --onlyvisible --name "$1" | tail -1)"; sleep 1; }
enter() { xdotool type --delay 20 "$1"; xdotool key Return; sleep 1; }
command_named() { focus "Fato Desk"; xdotool key ctrl+k; enter "$1"; }

printf 'Nome;FOR;DES;RES;MIR;PER;INT\nZoe;4;5;6;7;8;9\n' > party.csv
desk import party.fato party.csv
desk export party.fato party.xlsx

desk --demo 2> errors.txt &
app=$!
focus "Fato Desk"
xdotool key t k
sleep 1
xclip -o -selection clipboard | grep 'Ilvara.*Destrezza'

printf '# Mill\n## Race\nTest: Jump, Destrezza -2\n## Wheel\n' > quest.md
desk import party.fato quest.md | grep '2 scenes, 1 Test'

command_named "import a spreadsheet"
focus "Import a spreadsheet"
enter "$home/party.xlsx"
focus "Fato Desk"
enter ""
command_named "zoe"
command_named "export for the players"
enter ""
xclip -o -selection clipboard | grep 'Intuizione 9'
xdotool key shift+Tab shift+Tab Return
sleep 1
xdotool key Down Return
focus "Save as"
enter "$home/zoe.pdf"
head -c 5 zoe.pdf | grep '%PDF'

focus "Fato Desk"
xdotool key Escape ctrl+q
wait "$app"

desk party.fato 2>> errors.txt &
app=$!
command_named "show its folder"
grep -x 'path: ' opened.txt
xdotool key ctrl+q
wait "$app"
! grep . errors.txt || exit 1
echo "The bundle opened the demo, rolled a Test, imported an XLSX and a quest, wrote a PDF, showed a folder and left cleanly."
