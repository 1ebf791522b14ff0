#!/usr/bin/env bash
# The Windows trial, on Linux: WINE=command xvfb-run -a packaging/windows/try-under-wine.sh [test] [bundle] [install]
# Run it in a clone of its own, since it makes a Windows .venv. The command must run 64-bit programs, with a Windows
# Python 3.11 on their PATH, in a prefix that you can spare. It needs makensis, xdotool and xclip.
set -euo pipefail
cd "$(dirname "$0")/../.."
wine=${WINE:-wine}
export LC_ALL=C.UTF-8
folder_named() { "$wine" winepath -u "$("$wine" cmd /c "echo %$1%" | tr -d '\r')" | tr -d '\r'; }
without_python() { WINEPATH='' "$wine" "$@"; }
focus() {
  window=$(timeout 60 xdotool search --sync --onlyvisible --name "$1" | tail -1) || fail "No window named $1 came up."
  xdotool windowfocus --sync "$window"
  sleep 2
}
enter() { xdotool type --delay 30 "$1"; xdotool key Return; sleep 1; }
fail() { echo "$1" >&2; exit 1; }

step_test() {
  # Wine finds \\host\share in this folder. One test opens a campaign through the share that Windows has of its own drive.
  drive=$("$wine" winepath -u 'C:\' | tr -d '\r')
  mkdir -p "$(dirname "$drive")/unc/localhost"
  ln -sfn "$drive" "$(dirname "$drive")/unc/localhost/c\$"
  "$wine" python packaging/bootstrap.py test
}

step_bundle() {
  "$wine" python packaging/bootstrap.py bundle
  makensis -V2 build/installer.nsi
}

step_install() {
  program="$(folder_named LOCALAPPDATA)/Programs/Fato Desk"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  campaign=$("$wine" winepath -w "$work/Niccolò e i lupi.fato" | tr -d '\r')
  desk() { without_python "$program/fato-desk-cli.exe" "$@" --lang en; }

  without_python dist/*-setup.exe /S
  printf 'Nome;FOR;DES;RES;MIR;PER;INT\nZoe;4;5;6;7;8;9\n' > "$work/party.csv"
  desk import "$campaign" "$work/party.csv"

  # Windows looks for an association in the user's classes too. Wine looks only in the machine's, so they are shown there.
  classes=(.fato app.fatodesk.FatoDesk)
  for key in "${classes[@]}"; do "$wine" reg copy "HKCU\\Software\\Classes\\$key" "HKCR\\$key" /s /f; done
  without_python start /wait /unix "$work/Niccolò e i lupi.fato" &
  focus "e i lupi"
  xdotool key ctrl+g
  sleep 2
  enter "Prova"
  xdotool key t k
  sleep 1
  xclip -o -selection clipboard | grep 'Zoe.*Forza'
  if without_python dist/*-setup.exe /S; then fail "The installer went ahead while the app was open."; fi
  focus "e i lupi"
  xdotool key ctrl+q
  wait
  for key in "${classes[@]}"; do "$wine" reg delete "HKCR\\$key" /f; done


  own="$(folder_named USERPROFILE)/Fato Desk"
  kept() { find "$own" "$work" -name '*.fato' -exec sha256sum {} + | sort; }
  before=$(kept)
  grep -q '/backups/' <<< "$before" || fail "No backup was made."
  touch "$program/_internal/older.dll"
  without_python dist/*-setup.exe /S
  [ ! -e "$program/_internal/older.dll" ] || fail "An older library stayed."
  desk export "$campaign" "$work/party.xlsx"

  without_python "$program/uninstall.exe" /S
  timeout 30 bash -c 'while [ -e "$0" ]; do sleep 1; done' "$program" || fail "The program's folder stayed."
  sleep 1
  if "$wine" reg query 'HKCU\Software\Classes\.fato'; then fail "The association stayed."; fi
  [ "$before" = "$(kept)" ] || fail "A campaign or a backup changed."
  echo "Installed, opened a campaign by its association, rolled, installed again and uninstalled. The campaigns are whole."
}

[ $# -gt 0 ] || set -- test bundle install
for step in "$@"; do "step_$step"; done
