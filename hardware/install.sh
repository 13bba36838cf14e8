#!/usr/bin/env bash
# Installs or updates Emberwatch on 64-bit Raspberry Pi OS, as a service. Any options go to `emberwatch run`.
#     install.sh [OPTIONS]          from the clone that it lies in
#     install.sh WHEEL [OPTIONS]    from a wheel, out of which it was unpacked
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
lock=$source/requirements.lock
if [[ ${1:-} == *.whl ]]; then
    lock=$source/hardware/requirements.lock
    source=$(realpath "$1")
    shift
fi
app=$HOME/.local/lib/emberwatch
packages=(arduino-builder arduino-core-avr avahi-daemon avrdude dnsmasq-base iw polkitd python3-venv)
pi_packages=(python3-rpi-lgpio) # from Raspberry Pi's own archive

fail() {
    echo "$1" >&2
    exit 1
}

[ "$(id -u)" -ne 0 ] || fail "Run this as yourself, without sudo. It asks for sudo where it must."
[ -e "$source" ] && [ -f "$lock" ] || fail "Run this from a git clone, or unpack a wheel and name it. See docs/building.md."
[ "$(dpkg --print-architecture)" = arm64 ] ||
    fail "This needs 64-bit Raspberry Pi OS. On another machine, use: make run"
# The system's Python, as only that one sees the system's GPIO library.
python=${PYTHON:-/usr/bin/python3}
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "This needs Raspberry Pi OS Bookworm or newer."

echo "1 of 3: system packages"
command -v rpicam-vid >/dev/null || pi_packages+=(rpicam-apps-lite)
sudo apt-get update -qq
sudo apt-get install -y -qq --no-install-recommends "${packages[@]}"
for package in "${pi_packages[@]}"; do
    sudo apt-get install -y -qq --no-install-recommends "$package" ||
        echo "Going on without $package. \`emberwatch doctor\` says what that costs." >&2
done
for group in dialout gpio video; do
    if getent group "$group" >/dev/null; then sudo usermod -aG "$group" "$(id -un)"; fi
done

echo "2 of 3: Emberwatch"
"$python" -m venv --system-site-packages "$app"
pip=("$app/bin/pip" install --quiet --only-binary :all: --constraint "$lock")
# pip keeps what it has if a wheel's version number is the same.
[ -d "$source" ] || "${pip[@]}" --force-reinstall --no-deps "$source"
"${pip[@]}" "$source"
git --git-dir "$source/.git" rev-parse HEAD >"$app/emberwatch-commit" 2>/dev/null || true
sudo ln -sf "$app/bin/emberwatch" /usr/local/bin/emberwatch

echo "3 of 3: the service"
"$app/bin/emberwatch" service -- "$@"
data=()
while [ $# -gt 0 ]; do
    case $1 in
    --data) data=(--data "$2") ;;
    --data=*) data=("$1") ;;
    esac
    shift
done
"$app/bin/emberwatch" pair --wait 120 "${data[@]}" || fail "Emberwatch did not start. See: journalctl -u emberwatch"
