#!/usr/bin/env bash
# installed.sh LINUX_PROGRAMS, under with-wine: a player installs the game, follows a link to a Linux server and fights
# there by keys, hosts for a Linux guest, watches a replay, and uninstalls.
set -euo pipefail
linux=$(realpath "$1")
built=$(realpath "$(dirname "$0")/../../build/windows")
user=$WINEPREFIX/drive_c/users/$USER
installed=$user/AppData/Local/Programs/Riposte
kept=$user/AppData/Roaming/Riposte
cd "$HOME"
trap 'jobs -p | xargs -r kill 2>/dev/null || true' EXIT

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 ./*.log >&2
    exit 1
}

await() {
    local deadline=$((SECONDS + 120))
    until "$@" >/dev/null; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.1
    done
}

has_title() { xdotool search --onlyvisible --name "$1" windowfocus 2>/dev/null; }
has_ended() { ! kill -0 "$1" 2>/dev/null; }

# The game is the newest job. Its window goes before it does, and the uninstaller refuses while it runs.
close_game() {
    wine taskkill /im riposte.exe >/dev/null # It asks, as the window's close button does.
    await has_ended $!
}

version=$("$linux/riposte-bot" --version | grep -oP '\d+\.\d+\.\d+' | head -1)
for package in "$built/riposte-$version"-{installer.exe,windows.zip}; do
    (($(stat -c %s "$package") < 15000000)) || fail "$package is over 15 MB"
done
wine "$built/riposte-$version-installer.exe" /S
[[ -n $(find "$user" -name Riposte.lnk) && -s $installed/licenses/libsdl2.txt ]] || fail "the installer left something out"
x86_64-w64-mingw32-objdump -p "$installed/riposte.exe" | grep 'Subsystem.*GUI' >/dev/null || fail "it would open a console"
[[ $(wine "$installed/riposte.exe" --help) == *"Usage: riposte"* ]] || fail "--help shows nothing"
[[ $(wine "$installed/riposte.exe" --level nowhere 2>&1) == *nowhere* ]] || fail "an error shows nothing"
echo "ok   installed"

"$linux/riposte-server" --bind 127.0.0.1 --port 7500 --http off --data-dir server 2>server.log &
await "$linux/riposte-server" probe 127.0.0.1:7500
"$linux/riposte-bot" join 127.0.0.1:7500 --bots 1 --players 2 --level tutorial --skill idle --seconds 600 2>bots.log >/dev/null &
bots=$!
await grep -s "invite: " bots.log
invite=$(grep -oP -m1 'invite: \K\S+' bots.log)

# Unlike Windows, Wine 8 looks only among the classes of the whole machine.
wine reg copy 'HKCU\Software\Classes\riposte' 'HKLM\Software\Classes\riposte' /s /f >/dev/null
wine start /wait "riposte://$invite" &
await has_title "Riposte - Fight"
close_game
echo "ok   followed a link"

# A player who is still arriving cannot act, so ever longer visits follow until the server has counted every move.
for ((rounds = 2; ; rounds *= 2)); do
    ((rounds <= 32)) || fail "the server never counted every move"
    wine "$installed/riposte.exe" "$invite" --name "Zoë剣$rounds" --size 426x240 2>game.log &
    await has_title "Riposte - Fight"
    for _ in $(seq $rounds); do
        xdotool keydown d sleep 0.3 keyup d key w sleep 0.6 key l sleep 0.5 keydown k sleep 0.3 keyup k sleep 0.2
    done
    close_game
    await grep "Zoë剣$rounds left room" server.log
    if grep -E "Zoë剣$rounds left room .*strafed=[1-9].* jumps=[1-9].* dashes=[1-9].* guards=[1-9]" server.log; then break; fi
done
echo "ok   fought by keys on a Linux server"
kill $bots
wine "$installed/riposte-bot.exe" join ws://127.0.0.1:7500 --bots 1 --players 1 --seconds 2 --expect 'player_seconds>0' >web-socket.log 2>&1 ||
    fail "the bot cannot play over a WebSocket"
echo "ok   played over a WebSocket"

wine "$installed/riposte.exe" --size 426x240 2>game.log &
await has_title '^Riposte$'
xdotool key Down Down Return Return
await has_title "Riposte - Host"
xdotool key Return
await has_title "Riposte - Lobby"
xdotool key Return
await has_title "Riposte - Fight"
# The window's drivers keep memory to the end, which the sanitizers would count against the game.
ASAN_OPTIONS=detect_leaks=0 SDL_RENDER_DRIVER=software "$linux/riposte" 192.168.77.2 --headless --size 426x240 --screenshot guest.png --at-tick 30 \
    2>guest.log || fail "the Linux guest could not join"
if [[ -d $installed/data/web ]]; then
    curl -fsS --noproxy '*' -m 60 http://192.168.77.2:7460/ | grep -i '<!doctype html' >/dev/null || fail "the host serves no page"
fi
close_game
echo "ok   hosted for a Linux guest"

replay=$(find "$kept/replays" -type f | sort | head -1)
wine "$installed/riposte.exe" --replay "$(winepath -w "$replay")" --headless --screenshot "C:\\users\\$USER\\écran.png" --at-tick 30
(($(stat -c %s "$user/écran.png") > 100000)) || fail "the picture of the replay is blank"
echo "ok   showed a replay"

touch "$installed/data/levels/my own.tmx"
wine "$installed/uninstall.exe" /S
await test ! -e "$installed/uninstall.exe"
await eval '! wine reg query HKCU\\Software\\Classes\\riposte 2>&1'
[[ $(find "$installed" -type f -printf %f) == "my own.tmx" && -z $(find "$user" -name Riposte.lnk) ]] || fail "files are left"
[[ -s $replay ]] || fail "the player's replays are gone"
echo "ok   uninstalled"
