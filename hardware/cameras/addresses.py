"""A network camera's address."""

from urllib.parse import SplitResult, urlsplit

from hardware.cameras.camera import CameraError

SILENCE_SECONDS = 10


def parse_address(url: str) -> SplitResult:
    try:
        address = urlsplit(url)
        valid = bool(address.hostname) and address.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise CameraError("The camera's address needs a host and a valid port, as in http://phone.local:8080/video.")
    if address.scheme not in ("http", "https", "rtsp", "rtsps"):
        raise CameraError(f"A camera's address starts with http://, https:// or rtsp://, not {address.scheme}://.")
    return address


def name_of(address: SplitResult) -> str:
    """Messages are shown on every tablet, so they name the camera without its password."""
    return f"The camera at {address.netloc.rpartition('@')[2]}"


def trusting(url: str, fingerprint: str) -> str:
    """The address, marked to accept the certificate with this SHA-256 and no other."""
    return parse_address(url)._replace(fragment=f"trust={fingerprint}").geturl()
