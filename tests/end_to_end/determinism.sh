#!/usr/bin/env bash
# Checks that a fight on each level comes out bit for bit as state_hashes.txt says.
#   determinism.sh                   builds riposte-bot with gcc and clang, debug and release, and checks each; then
#                                    shows that a build which fuses multiplies and adds fails, and fails `verify`
#   determinism.sh --check BOT...    checks one bot, such as `wine riposte-bot.exe`
#   determinism.sh --rewrite         writes the hashes anew, after a change of rules, levels, bots or the link's timing
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
pins=$source/tests/end_to_end/state_hashes.txt
builds=$source/build/determinism

fail() { echo "$*" >&2; exit 1; }

# build NAME COMPILER TYPE [CMAKE OPTION...] prints the path of the bot.
build() {
    local folder=$builds/$1
    mkdir -p "$folder"
    {
        cmake -S "$source" -B "$folder" -G Ninja -DRIPOSTE_CLIENT=OFF -DCMAKE_C_COMPILER="$2" -DCMAKE_BUILD_TYPE="$3" \
            "${@:4}" && cmake --build "$folder" --target riposte-bot
    } >"$folder/log" 2>&1 || fail "$(cat "$folder/log")"
    echo "$folder/bin/riposte-bot"
}

# Takes the line's number, its arguments as one word, and the bot.
numbered_hash() {
    local hash
    # shellcheck disable=SC2086 # They are several words.
    hash=$("${@:3}" sim --json $2 | grep -oP '"state_hash": *"\K[0-9a-f]+') || { echo "${*:3} sim $2 failed" >&2; return 1; }
    echo "$1 $hash $2"
}
export -f numbered_hash

# Prints state_hashes.txt as that bot computes it, with the fights side by side.
hashes_of() {
    grep '^#' "$pins"
    # shellcheck disable=SC2016
    grep -nv '^#' "$pins" | xargs -P "$(nproc)" -I LINE \
        bash -o pipefail -c 'numbered_hash "${0%%:*}" "${0#* }" "$@"' LINE "$@" | sort -n | cut -d ' ' -f 2-
}

check() {
    local hashes
    hashes=$(hashes_of "$@")
    diff "$pins" - <<<"$hashes" || fail "$* computes other bits (>) than those pinned (<). If every build does, see --rewrite."
    echo "ok   $*"
}

check_fused_build_fails() {
    local sound=$1 flags=-ffp-contract=fast fused hashes replays=$builds/replays
    if [[ $(uname -m) == x86_64 ]]; then
        grep -qw fma /proc/cpuinfo || { echo "This processor cannot fuse, so no fused build is tried."; return; }
        flags+=" -mfma"
    fi
    # The project's own flags come after any that CMake is given, and would win.
    echo "cmake_language(DEFER CALL set_property TARGET core geometry content sim APPEND PROPERTY COMPILE_OPTIONS $flags)" \
        >"$builds/fused.cmake"
    fused=$(build fused gcc Release -DCMAKE_PROJECT_INCLUDE="$builds/fused.cmake")
    hashes=$(hashes_of "$fused")
    [[ $hashes != "$(cat "$pins")" ]] || fail "A fused build gives the pinned hashes."
    rm -rf "$replays"
    "$sound" sim --level janus --record "$replays" >/dev/null
    "$sound" verify "$replays"/*
    ! "$fused" verify "$replays"/* || fail "A fused build passes verify."
    echo "ok   a fused build misses $(grep -cvxFf "$pins" <<<"$hashes") of $(grep -cv '^#' "$pins") hashes, and fails verify"
}

case ${1:-} in
--check) check "${@:2}" ;;
--rewrite)
    bot=$(build gcc-Release gcc Release)
    hashes=$(hashes_of "$bot")
    echo "$hashes" >"$pins"
    ;;
"")
    for compiler in clang gcc; do
        for type in Debug Release; do
            bot=$(build "$compiler-$type" "$compiler" "$type")
            check "$bot"
        done
    done
    check_fused_build_fails "$bot"
    ;;
*) sed -n '2,6s/^# //p' "$0" >&2; exit 2 ;;
esac
