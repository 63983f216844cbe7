"""TLS, mutual TLS and SASL settings for the broker."""

import ssl
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from streamlink.values.errors import StreamlinkError


@dataclass(frozen=True, kw_only=True)
class Security:
    """A certificate or a SASL user turns TLS on. Only `sasl_without_tls` sends a password bare."""

    tls: bool = False
    tls_ca: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_key_password: str | None = field(default=None, repr=False)
    sasl_mechanism: str = "SCRAM-SHA-512"
    sasl_user: str | None = None
    sasl_password: str | None = field(default=None, repr=False)
    sasl_without_tls: bool = False

    def __post_init__(self) -> None:
        if bool(self.sasl_user) != bool(self.sasl_password):
            raise StreamlinkError(
                "SASL needs both a user (--sasl-user) and a password "
                "(STREAMLINK_SASL_PASSWORD or --sasl-password-file)."
            )
        if self.tls_key and not self.tls_cert:
            raise StreamlinkError("A client key needs its certificate too. Give --tls-cert.")

    @property
    def encrypted(self) -> bool:
        asked_for = self.tls or self.tls_ca or self.tls_cert
        return bool(asked_for or (self.sasl_user and not self.sasl_without_tls))

    @cached_property
    def client_settings(self) -> dict[str, Any]:
        """These settings as aiokafka's keywords."""
        protocol = "SSL" if self.encrypted else "PLAINTEXT"
        return {
            "security_protocol": f"SASL_{protocol}" if self.sasl_user else protocol,
            "ssl_context": self._ssl_context() if self.encrypted else None,
            "sasl_mechanism": self.sasl_mechanism,
            "sasl_plain_username": self.sasl_user,
            "sasl_plain_password": self.sasl_password,
        }

    def _ssl_context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.tls_ca)
        except ssl.SSLError as error:
            raise StreamlinkError(f"{self.tls_ca} holds no PEM certificate.") from error
        if self.tls_cert:
            try:
                # With no password at all, OpenSSL would prompt for one.
                context.load_cert_chain(self.tls_cert, self.tls_key, self.tls_key_password or "")
            except ssl.SSLError as error:
                raise StreamlinkError(
                    f"Cannot load the client certificate {self.tls_cert}. It must be PEM and match "
                    "--tls-key; an encrypted key needs STREAMLINK_TLS_KEY_PASSWORD."
                ) from error
        return context
