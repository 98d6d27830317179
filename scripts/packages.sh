# shellcheck shell=bash
# Sourced from the project's root by scripts/play and scripts/test.

update_package_lists() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source fails the update, though the others may hold all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
}

# install_packages GROUP... installs whatever those groups of scripts/packages.txt list and this machine lacks.
install_packages() {
    local group names package wanted=() missing=() as_root=()
    while read -r group names; do
        [[ " $* " == *" $group "* ]] || continue
        read -ra names <<<"$names"
        wanted+=("${names[@]}")
    done <scripts/packages.txt

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt, so nothing is installed. Riposte needs its equivalents of: ${wanted[*]}" >&2
        echo "Trying the build, which names the first one that is missing." >&2
        return
    fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    update_package_lists
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# unpack_package NAME FOLDER puts a package's files in FOLDER, once, and runs none of its scripts.
unpack_package() {
    local package=$1 folder=$2
    if [[ -d $folder ]] || ! command -v apt-get >/dev/null; then return; fi
    echo "Unpacking $package into $folder" >&2
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    if ! (cd "$folder.part" && apt-get download -qq "$package"); then
        update_package_lists
        (cd "$folder.part" && apt-get download -qq "$package")
    fi
    dpkg-deb --extract "$folder.part"/*.deb "$folder.part"
    rm "$folder.part"/*.deb
    mv "$folder.part" "$folder"
}

# This machine's own source of Debian 12.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' 'Component: main' | sed -n 1p
}
