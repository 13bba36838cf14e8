# A stand-in for nmcli. Its state is files in $NM: `active`, `profiles/ID` with a line for each setting, and `air`,
# with a line `name:signal:security:password` for each network in range.
setting() { sed -n "s/^$2=//p" "$NM/profiles/$1"; }
for last; do :; done
case " $* " in
*" device status "*)
    echo "eth0:ethernet:unavailable:"
    echo "lo:loopback:connected (externally):lo"
    if [ -s "$NM/active" ]; then echo "wlan0:wifi:connected:$(setting "$(cat "$NM/active")" con-name | sed 's/:/\\:/g')"
    else echo "wlan0:wifi:disconnected:"; fi ;;
*" device wifi list "*)
    [ -s "$NM/active" ] && [ "$(setting "$(cat "$NM/active")" wifi.mode)" = ap ] || sed 's/:[^:]*$//' "$NM/air" ;;
*" connection add "*)
    shift 2
    printf '%s=%s\n' "$@" >"$NM/new"
    mv "$NM/new" "$NM/profiles/$(sed -n 's/^connection.uuid=//p' "$NM/new")" ;;
*" connection show uuid "*) case "$*" in *psk*) setting "$last" wifi-sec.psk ;; *) setting "$last" wifi.ssid ;; esac ;;
*" connection show "*) for id in $(ls "$NM/profiles"); do echo "$(setting "$id" con-name | sed 's/:/\\:/g'):$id"; done ;;
*" connection delete "*) rm "$NM/profiles/$last" ;;
*" connection down "*) : >"$NM/active" ;;
*" connection up "*)
    : >"$NM/active"
    if [ "$(setting "$last" wifi.mode)" != ap ]; then
        line=$(grep -F "$(setting "$last" wifi.ssid | sed 's/:/\\:/g'):" "$NM/air") ||
            { echo "Error: Connection activation failed: The Wi-Fi network could not be found" >&2; exit 4; }
        [ "${line##*:}" = "$(setting "$last" wifi-sec.psk)" ] ||
            { echo "Error: Connection activation failed: Secrets were required, but not provided" >&2; exit 4; }
    fi
    echo "$last" >"$NM/active" ;;
*) echo "Error: not understood" >&2; exit 2 ;;
esac
