"""Requests to one network camera: its login, its redirects, and a certificate that its owner has trusted."""

import hashlib
import ssl
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth
from urllib3.exceptions import HTTPError

from hardware.cameras.addresses import SILENCE_SECONDS, name_of
from hardware.cameras.camera import CameraError, UntrustedCamera

ERRORS = (OSError, ValueError, HTTPError)  # requests' own are OSErrors, and reading a body raises urllib3's
_CONNECT_SECONDS = 5
_MOST_REDIRECTS = 10


class _Pinned(HTTPAdapter):
    def __init__(self, fingerprint: str) -> None:
        self._fingerprint = fingerprint
        super().__init__()

    def init_poolmanager(self, *args: Any, **options: Any) -> None:
        super().init_poolmanager(*args, **options, assert_fingerprint=self._fingerprint)


class Client:
    """Fetches addresses on a camera's behalf. Only the host that the owner named is given the login."""

    def __init__(self, address: SplitResult) -> None:
        self.name = name_of(address)
        self.start = address._replace(netloc=address.netloc.rpartition("@")[2], fragment="").geturl()
        self._address = address
        self._auth: AuthBase | None = None
        self._session = requests.Session()
        self._session.trust_env = False  # a camera is on the home network, behind no proxy
        self._session.headers.update({"Accept-Encoding": "identity", "Cache-Control": "no-cache"})
        trust = parse_qs(address.fragment, keep_blank_values=True).get("trust")
        self._trusts_any = trust == [""]
        if trust and trust[0]:
            self._pin(trust[0])

    def get(self, url: str) -> requests.Response:
        """A 200 answer whose body is still to be read."""
        for _ in range(_MOST_REDIRECTS):
            response = self._request(url)
            if response.status_code == 200:
                return response
            response.close()
            if target := self._session.get_redirect_target(response):
                url = urljoin(url, target)
            elif response.status_code in (401, 403):
                self._log_in(url, response.headers.get("WWW-Authenticate", ""))
            else:
                raise CameraError(f"{self.name} answered {response.status_code} {response.reason}; check the address.")
        raise CameraError(f"{self.name} redirects without end; check the address.")

    def close(self) -> None:
        self._session.close()

    def _request(self, url: str) -> requests.Response:
        try:
            auth = self._auth if self._is_own(url) else None
            timeout = (_CONNECT_SECONDS, SILENCE_SECONDS)
            return self._session.get(url, auth=auth, stream=True, allow_redirects=False, timeout=timeout)
        except requests.exceptions.SSLError as error:
            fingerprint = self._fingerprint(url)
            if not self._trusts_any:
                raise UntrustedCamera(
                    f"{self.name} has a certificate that this machine does not know. If it is your own camera, "
                    "enter its address under Calibrate and trust it, or put #trust at the end of the address.",
                    fingerprint,
                ) from error
            self._trusts_any = False
            self._pin(fingerprint)
            return self._request(url)
        except ERRORS as error:
            raise CameraError(f"{self.name} cannot be reached: {reason(error)}.") from error

    def _is_own(self, url: str) -> bool:
        there = urlsplit(url)
        in_the_clear = self._address.scheme == "https" and there.scheme != "https"
        return there.hostname == self._address.hostname and not in_the_clear

    def _log_in(self, url: str, challenge: str) -> None:
        """The password waits for the challenge, so that a camera that asks for Digest never gets it in the clear."""
        if self._address.username is None or not self._is_own(url):
            raise CameraError(f"{self.name} wants a name and password, as in http://NAME:PASSWORD@HOST/video.")
        if self._auth:
            raise CameraError(f"{self.name} refused that name and password.")
        name, password = unquote(self._address.username), unquote(self._address.password or "")
        digest = "digest" in challenge.lower()
        self._auth = HTTPDigestAuth(name, password) if digest else HTTPBasicAuth(name.encode(), password.encode())

    def _pin(self, fingerprint: str) -> None:
        self._session.verify = False  # the fingerprint is checked in place of the signature
        self._session.mount("https://", _Pinned(fingerprint))

    def _fingerprint(self, url: str) -> str:
        there = urlsplit(url)
        try:
            pem = ssl.get_server_certificate((there.hostname or "", there.port or 443), timeout=_CONNECT_SECONDS)
        except OSError as error:
            raise CameraError(f"{self.name} does not speak https. Try its address with http://.") from error
        return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()


def reason(error: BaseException) -> str:
    """The first cause. The errors wrapped round it quote the address, which may hold a password."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, TimeoutError):
        return "it does not answer"
    return getattr(error, "strerror", None) or "it does not answer as a web server does"
