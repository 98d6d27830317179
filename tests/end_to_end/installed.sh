#!/usr/bin/env bash
# installed.sh SOURCE: clones the source by a local git URL, builds it as a user would, and installs it three ways.
# With the clone gone and the source hidden, a user who is not root then plays a fight on each, and opens invite links.
set -euo pipefail
source=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"

# What is on the disk, committed or not, less what git ignores.
origin=(git --git-dir "$work/origin.git" --work-tree "$source" -c user.name=test -c user.email=test@localhost)
git init --quiet --bare "$work/origin.git"
"${origin[@]}" add --all
"${origin[@]}" commit --quiet --no-gpg-sign --no-verify --message test
git clone --quiet "file://$work/origin.git" "$work/clone"
(
    cd "$work/clone"
    cmake --preset release
    cmake --build --preset release
    cmake --install build/release --prefix "$work/prefix"
    cpack --config build/release/CPackConfig.cmake -B "$work/packages"
) >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
rm -rf "$work/clone" "$work/origin.git"

game=("$work"/packages/riposte_*.deb) server=("$work"/packages/riposte-server_*.deb)
dpkg-deb --extract "${game[0]}" "$work/game"
dpkg-deb --extract "${server[0]}" "$work/server"
game_needs=$(dpkg-deb --field "${game[0]}" Depends) server_needs=$(dpkg-deb --field "${server[0]}" Depends)
[[ $game_needs == *libsdl2-2* && $game_needs == *fonts-play* ]]
[[ $server_needs == *libsqlite3* && $server_needs != *sdl* ]]
desktop-file-validate "$work/game/usr/share/applications/riposte.desktop"
# That package's trigger registers the handler.
[[ $game_needs == *desktop-file-utils* ]]
test ! -e "$work/game/usr/share/applications/mimeinfo.cache"
update-desktop-database "$work/game/usr/share/applications"
grep -qx ExecStart=riposte-server "$work/server/usr/lib/systemd/system/riposte-server.service"
zgrep -q 'allies' "$work/game/usr/share/man/man6/riposte.6.gz"

install -d -m 777 "$work/home"
# Root gives up its rights; anyone else needs a user namespace to mount, and is nobody special outside it.
namespace=(unshare --mount --map-root-user) user=()
if ((EUID == 0)); then namespace=(unshare --mount) user=(setpriv --reuid=65534 --regid=65534 --clear-groups); fi
as_a_user() {
    # shellcheck disable=SC2016
    (cd / && "${namespace[@]}" sh -ec 'mount -t tmpfs none "$1"; shift; exec "$@"' sh \
        "$source" "${user[@]}" env -i PATH="$PATH" HOME="$work/home" "$@")
}

for root in prefix game/usr; do
    as_a_user "$work/$root/bin/riposte" --level forgemaster --autoplay --headless --size 320x240 \
        --screenshot "$work/home/${root%/*}.png" --at-tick 300 2>"$work/log" || { cat "$work/log"; exit 1; }
    if grep 'stand-in' "$work/log"; then exit 1; fi
    test -s "$work/home/${root%/*}.png"
done
for root in prefix game/usr server/usr; do
    as_a_user "$work/$root/bin/riposte-bot" sim --players 1 --expect victory
    as_a_user "$work/$root/bin/riposte-server" check "$work/$root/share/riposte/levels/stage-5.tmx"
done

install -m 755 "$source/tests/end_to_end/invite_links.sh" "$work"
as_a_user "$work/invite_links.sh" "$work/prefix"
as_a_user env PATH="$work/game/usr/bin:$PATH" "$work/invite_links.sh" "$work/game/usr"

# shellcheck source=packaging/completion.bash
source "$work/game/usr/share/bash-completion/completions/riposte"
# completes PROGRAM WORD_BEFORE WORD EXPECTED
completes() {
    COMP_CWORD=1
    _riposte "$work/game/usr/bin/$1" "$3" "$2"
    [[ ${COMPREPLY[*]} == "$4" ]] || { echo "$1 $2 $3 completes to '${COMPREPLY[*]}'" >&2; exit 1; }
}
completes riposte riposte --alli --allies
completes riposte --level forge forgemaster
completes riposte-bot riposte-bot ver verify
completes riposte-server --record a all
