#!/usr/bin/env bash
# scripts/check-structure refuses each kind of fault, and takes the same lines in a platform folder.
set -euo pipefail
check=$(dirname "$0")/../../scripts/check-structure
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

# Takes pairs of a path and its text.
judge() {
    rm -rf "${tree:?}"/*
    while (($#)); do
        mkdir -p "$tree/$(dirname "$1")"
        echo "$2" >"$tree/$1"
        shift 2
    done
    "$check" "$tree" 2>&1 && echo passed
}

expect() { [[ $2 == *"$1"* ]] || { echo "Expected '$1', but: $2" >&2 && exit 1; }; }

for line in '#include <unistd.h>' '#include <sys/stat.h>' '#include <windows.h>' '#ifdef _WIN32' 'realpath(a, b);'; do
    for file in common/sim/a.c server/a.c client/view/a.h common/platform/a.h; do
        expect "$file" "$(judge "$file" "$line")"
    done
    expect passed "$(judge common/platform/posix/a.c "$line" client/platform/web/a.c "$line")"
done
expect "a circle of includes" "$(judge client/scenes/a.c '#include "scenes/b.h"' client/scenes/b.h '#include "scenes/a.h"')"
expect "Plan names different types" "$(judge client/bot/a.h '} Plan;' server/b.c '} Plan;')"
