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
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    fi
}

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
