# shellcheck shell=bash
# What it takes to build battleship.exe on Debian and to run it under Wine. Other scripts source this.

source .ci/install.sh
windows_target=x86_64-pc-windows-gnu
debian gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix wine wine64 zip unzip

# windows_cargo SUBCOMMAND ARGUMENT... Where rustup lacks the target, the standard library is built from source.
windows_cargo() {
    local subcommand=$1 rust="$tools/rust" part
    shift
    if rustup target list --installed 2>/dev/null | grep -qx "$windows_target"; then
        cargo "$subcommand" --locked --target "$windows_target" "$@"
        return
    fi
    conda rust rust=1.95.0 rust-src=1.95.0
    local libraries="$rust/lib/rustlib/$windows_target/lib"
    mkdir -p "$libraries"
    for part in rsbegin rsend; do
        [ -f "$libraries/$part.o" ] || RUSTC_BOOTSTRAP=1 "$rust/bin/rustc" --target "$windows_target" --emit=obj \
            -o "$libraries/$part.o" "$rust/lib/rustlib/src/rust/library/rtstartup/$part.rs"
    done
    # Its own target folder, as the two compilers would rebuild each other's build scripts.
    PATH="$rust/bin:$PATH" RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=target/windows CARGO_PROFILE_DEV_DEBUG=0 \
        CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
        cargo "$subcommand" --locked -Zbuild-std=std,panic_unwind --target "$windows_target" "$@"
}

# windows_executable PROFILE prints where windows_cargo has put the program.
windows_executable() {
    if rustup target list --installed 2>/dev/null | grep -qx "$windows_target"; then
        echo "$PWD/target/$windows_target/$1/battleship.exe"
    else
        echo "$PWD/target/windows/$windows_target/$1/battleship.exe"
    fi
}

# start_wine FOLDER makes a Windows there, with Python and MinGW's DLLs on its PATH.
start_wine() {
    conda winpy --platform win-64 python=3.11
    export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LANG=C.UTF-8 LC_ALL=C.UTF-8
    local runtime threads
    runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
    threads=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libwinpthread-1.dll)")
    export WINEPATH="Z:$tools/winpy;Z:$tools/winpy/Library/bin;Z:$(realpath "$runtime");Z:$(realpath "$threads")"
    mkdir -p "$WINEPREFIX"
    wineserver --persistent=600 </dev/null >/dev/null 2>&1 || true
    wineboot --init </dev/null >/dev/null 2>&1
    # Wine 8 lacks the DLL from which Rust's standard library takes its random numbers.
    x86_64-w64-mingw32-gcc-posix -shared -Wall -Werror -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
        .ci/process_prng.c -ladvapi32
}
