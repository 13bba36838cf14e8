"""An arm64 Debian root whose programs run under qemu-user, in namespaces that end with the run."""

import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

USER = "pi"
_INSIDE = "EMBERWATCH_ARM_NAMESPACE"
_PACKAGES = "ca-certificates,git,python3,sudo"  # what Raspberry Pi OS Lite has, or the guide installs first
_AARCH64 = r"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00"
_MASK = r"\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff"
_TRUSTED = "/etc/ssl/host-certificates.crt"


def enter_namespaces():
    """Runs this program again with its own users, mounts and processes, and exits as that run does.

    Since Linux 6.7 a user namespace has its own binfmt_misc table, so the machine's is left alone.
    """
    if os.environ.get(_INSIDE):
        return
    if os.geteuid() != 0:
        sys.exit("This maps all user ids into a namespace, which only root may do. Run `sudo make test-arm`.")
    # The shell waits for its ids to be mapped. What it then runs is root in there.
    script = 'echo; read -r _; exec unshare --mount --pid --fork --kill-child --mount-proc "$@" >&2'
    child = subprocess.Popen(
        ["unshare", "--user", "sh", "-c", script, "sh", *sys.orig_argv],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {_INSIDE: "1"},
    )
    child.stdout.readline()
    for ids in ("uid_map", "gid_map"):
        Path(f"/proc/{child.pid}/{ids}").write_text("0 0 65536")
    child.stdin.close()
    sys.exit(child.wait())


class Root:
    """The root in `folder`. It is built on first use, and kept."""

    def __init__(self, folder, release):
        self.path = folder / release
        folder.mkdir(parents=True, exist_ok=True)
        _emulate(folder / "qemu-aarch64-static")
        if not (folder / f"{release}.built").exists():
            self._build(release)
            (folder / f"{release}.built").touch()
        self._mount()

    def run(self, script, user=USER, **options):
        """A shell script, as a user who has just logged in."""
        environment = {"QEMU_CPU": "cortex-a72", "LANG": "C.UTF-8", "PIP_CERT": _TRUSTED}
        environment["PIP_COMPILE"] = "0"  # emulated, compiling the modules that are never imported takes minutes
        command = ["chroot", self.path, "runuser", "--login", user, "-w", ",".join(environment), "-c", script]
        return subprocess.run(command, env=environment | {"PATH": os.defpath + ":/usr/sbin"}, text=True, **options)

    def _build(self, release):
        shutil.rmtree(self.path, ignore_errors=True)
        quick = ["force-unsafe-io", *(f"path-exclude=/usr/share/{part}/*" for part in ("doc", "locale", "man"))]
        options = ["--mode=root", "--skip=check/qemu", "--arch=arm64", "--variant=apt", f"--include={_PACKAGES}"]
        options += ['--aptopt=Acquire::Languages "none"', *(f"--dpkgopt={option}" for option in quick)]
        add_user = f'--customize-hook=chroot "$1" useradd --create-home --shell /bin/bash {USER}'
        source = f"deb http://deb.debian.org/debian {release} main"
        subprocess.run(["mmdebstrap", *options, add_user, release, self.path, source], check=True)
        (self.path / f"etc/sudoers.d/{USER}").write_text(f"Defaults !fqdn\n{USER} ALL=(ALL) NOPASSWD: ALL\n")
        # No daemon that a package brings may start: the root shares this machine's network.
        (self.path / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")
        (self.path / "usr/sbin/policy-rc.d").chmod(0o755)

    def _mount(self):
        for name in ("/etc/hosts", "/etc/resolv.conf"):
            shutil.copyfile(name, self.path / name[1:])
        shutil.copyfile(ssl.get_default_verify_paths().cafile, self.path / _TRUSTED[1:])
        for name, kind in (("proc", "proc"), ("run", "tmpfs"), ("dev", "tmpfs")):
            subprocess.run(["mount", "-t", kind, kind, self.path / name], check=True)
        for name in ("full", "null", "random", "urandom", "zero"):
            (self.path / "dev" / name).touch()
            subprocess.run(["mount", "--bind", f"/dev/{name}", self.path / "dev" / name], check=True)
        (self.path / "dev/fd").symlink_to("/proc/self/fd")
        (self.path / "dev/shm").mkdir()
        (self.path / "dev/shm").chmod(0o1777)


def _emulate(qemu):
    if not qemu.exists():
        # Unpacked, not installed: installing the package registers it for the whole machine.
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["apt-get", "download", "-qq", "qemu-user-static"], cwd=folder, check=True)
            unpack = f"dpkg-deb --fsys-tarfile *.deb | tar -x --occurrence ./usr/bin/{qemu.name}"
            subprocess.run(unpack, shell=True, cwd=folder, check=True)
            shutil.copy(Path(folder, "usr/bin", qemu.name), qemu)
    table = Path("/proc/sys/fs/binfmt_misc")
    if subprocess.run(["mount", "-t", "binfmt_misc", "none", table]).returncode:
        sys.exit("This needs Linux 6.7 or newer, where a namespace can have its own binfmt_misc.")
    # F opens qemu now, so the root needs no copy. C lets sudo be setuid.
    (table / "register").write_text(f":aarch64:M::{_AARCH64}:{_MASK}:{qemu}:FPOC")
