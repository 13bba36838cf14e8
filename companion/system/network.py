"""The addresses at which a tablet can reach this machine, read from its own interfaces."""

import socket
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("br-", "docker", "tailscale", "tap", "tun", "veth", "virbr", "wg")


def hosts(listening_on: str) -> list[str]:
    """The likeliest first. Loopback only if there is nothing else."""
    if listening_on not in ("0.0.0.0", "::", "*"):
        return [f"[{listening_on}]" if ":" in listening_on else listening_on]
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append(
                    (adapter.name.startswith(_VIRTUAL), address.is_link_local, not address.is_private, address)
                )
    if not ranked:
        return ["127.0.0.1"]
    return [*(str(rank[-1]) for rank in sorted(ranked)), local_name()]


def local_name() -> str:
    """The machine's mDNS name, which is the same on every network."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"
