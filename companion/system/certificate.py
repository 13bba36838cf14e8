"""The self-signed certificate for https, which a browser needs before it lends its camera."""

import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.files import set_aside, write_atomically

_LIFETIME = timedelta(days=820)  # iOS refuses more than 825


def ensure_certificate(path: Path, names: Iterable[str]) -> str | None:
    """Makes the file, with its key, if it is missing, expired or damaged. Gives a notice if it was damaged."""
    notice = None
    if path.exists():
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
            if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > datetime.now(UTC):
                return None
        except (ssl.SSLError, ValueError):
            notice = f"{path.name} was damaged, and is kept as {set_aside(path).name}. Phones will warn once more."
    write_atomically(path, _self_signed(names), private=True)
    return notice


def _self_signed(names: Iterable[str]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Emberwatch")])
    known_as = [_alternative_name(name) for name in sorted(set(names)) if name.isascii()]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(known_as), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


def _alternative_name(name: str) -> x509.GeneralName:
    with suppress(ValueError):
        return x509.IPAddress(ip_address(name.strip("[]")))
    return x509.DNSName(name)
