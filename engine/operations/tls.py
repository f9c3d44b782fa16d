"""The server's certificate."""

import ssl

from ...model.errors import InvalidInput
from ..settings import Settings


def check_certificate(settings: Settings) -> None:
    if settings.tls_certificate is None:
        if settings.tls_key:
            raise InvalidInput("A TLS key is given without a certificate.", "Give --tls-certificate too.")
        return
    try:
        # The empty password keeps OpenSSL from asking for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(settings.tls_certificate, settings.tls_key, "")
    except OSError as error:
        raise InvalidInput(
            f"The TLS certificate {settings.tls_certificate} and its key cannot be used: {error.strerror}.",
            "Give --tls-certificate and --tls-key a PEM certificate and its unencrypted key.",
        ) from None
