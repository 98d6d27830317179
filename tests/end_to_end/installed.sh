#!/usr/bin/env bash
# installed.sh BUILD SOURCE: packs the build, installs it three ways, and plays each as a user who is not root,
# with the source and the build hidden.
set -euo pipefail
build=$(realpath "$1") source=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"

cmake --install "$build" --strip --prefix "$work/prefix" >/dev/null
cpack --config "$build/CPackConfig.cmake" -B "$work/packages" >/dev/null
game=("$work"/packages/riposte_*.deb) server=("$work"/packages/riposte-server_*.deb)
dpkg-deb --extract "${game[0]}" "$work/game"
dpkg-deb --extract "${server[0]}" "$work/server"

game_needs=$(dpkg-deb --field "${game[0]}" Depends) server_needs=$(dpkg-deb --field "${server[0]}" Depends)
[[ $game_needs == *libsdl2-2* && $game_needs == *fonts-play* && $game_needs == *libenet* ]]
[[ $server_needs == *libenet* && $server_needs == *libsqlite3* && $server_needs != *sdl* ]]
desktop-file-validate "$work/game/usr/share/applications/riposte.desktop"
zgrep -q 'allies' "$work/game/usr/share/man/man6/riposte.6.gz"

install -d -m 777 "$work/home"
# Root gives up its rights; anyone else needs a user namespace to mount, and is nobody special outside it.
namespace=(unshare --mount --map-root-user) user=()
if ((EUID == 0)); then namespace=(unshare --mount) user=(setpriv --reuid=65534 --regid=65534 --clear-groups); fi
# Drawing in software keeps out Mesa, whose leaks would fail a sanitized build.
as_a_user() {
    # shellcheck disable=SC2016
    (cd / && "${namespace[@]}" sh -ec 'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; shift 2; exec "$@"' sh \
        "$build" "$source" "${user[@]}" env -i PATH="$PATH" HOME="$work/home" SDL_RENDER_DRIVER=software \
        SDL_FRAMEBUFFER_ACCELERATION=0 "$@")
}

for root in prefix game/usr; do
    as_a_user "$work/$root/bin/riposte" --level forgemaster --autoplay --headless --size 320x240 \
        --screenshot "$work/home/${root%/*}.png" --at-tick 300 2>"$work/log" || { cat "$work/log"; exit 1; }
    if grep 'stand-in' "$work/log"; then exit 1; fi
    test -s "$work/home/${root%/*}.png"
done
as_a_user "$work/server/usr/bin/riposte-bot" sim --players 1 --expect victory
as_a_user "$work/server/usr/bin/riposte-server" check "$work/server/usr/share/riposte/levels/stage-5.tmx"
