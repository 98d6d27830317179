#!/usr/bin/env bash
# invite_links.sh PREFIX: opens riposte:// links as a desktop does, and sees the game installed there join their room.
# For installed.sh, which gives it an empty HOME and no root.
set -euo pipefail
prefix=$1
work=$(mktemp -d)
export XDG_DATA_DIRS=$prefix/share XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=dummy
export BROWSER=false # Where xdg-open goes when it finds no handler.

# Each job is a process group, which holds whatever an opener leaves behind.
set -m
groups=()
start() {
    "$@" </dev/null >>"$work/log" 2>&1 &
    groups+=("-$!")
}
finish() {
    local index
    for ((index = ${#groups[@]} - 1; index >= 0; index--)); do
        kill -- "${groups[index]}" 2>/dev/null || continue
        wait "${groups[index]#-}" || true
    done
    rm -rf "$work"
}
trap finish EXIT

# await COMMAND... repeats it until it prints something.
await() {
    for _ in {1..600}; do
        if "$@" | grep .; then return; fi
        sleep 0.1
    done
    echo "nothing came of: $*" | cat - "$work/log" >&2
    exit 1
}

start Xvfb -displayfd 3 -nolisten tcp 3>"$work/display"
start "$prefix/bin/riposte-server" --bind 127.0.0.1 --port 0 --http off
DISPLAY=:$(await cat "$work/display")
export DISPLAY
address=$(await sed -n 's/.*listening on \([0-9.:]*\).*/\1/p' "$work/log")
# A bot's room is private, so only its code leads there.
start "$prefix/bin/riposte-bot" join "$address" --players 1 --skill idle --level tutorial --seconds 100
admin() { "$prefix/bin/riposte-server" admin "$@"; }
room_code() { admin rooms | sed -n 's/.*"room":"\([0-9A-Z]*\)".*/\1/p'; }
code=$(await room_code)
seated() { admin players | grep "\"id\":\"$code/$1\",\"name\":\"Player.*\"connected\":true"; }

# The second is opened while the first game runs, and must not take its seat.
start xdg-open "riposte://$address/${code,,}/"
await seated 1
start gio open "riposte://${address/:/%3A}%2F$code?from=chat"
await seated 2
seated 1

windows() { xdotool search --onlyvisible --name Riposte | sed -n "$1p"; }
start gio open "riposte://$address/CUT"
await windows 3
