# shellcheck shell=bash
# Installing what the checks need, unless it is there. Other scripts source this.

tools=${BATTLESHIP_CI_TOOLS:-/opt/battleship-ci}

# debian PACKAGE...
debian() {
    local missing=() package
    for package in "$@"; do
        dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        apt-get update -qq
        without_starting_services env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

# Debian starts a package's service, such as nginx on port 80, unless this script forbids it. The machine's own is put back.
without_starting_services() (
    policy=/usr/sbin/policy-rc.d
    if grep -qsx 'exit 101' "$policy"; then exec "$@"; fi
    if [ -e "$policy" ]; then mv "$policy" "$policy.before-ci"; fi
    trap 'rm -f "$policy"; if [ -e "$policy.before-ci" ]; then mv "$policy.before-ci" "$policy"; fi' EXIT
    printf '#!/bin/sh\nexit 101\n' >"$policy"
    chmod +x "$policy"
    "$@"
)

# conda NAME ARGUMENT... makes the environment $tools/NAME from conda-forge.
conda() {
    local prefix="$tools/$1"
    shift
    if [ ! -f "$prefix/.complete" ]; then
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@"
        touch "$prefix/.complete"
    fi
}
