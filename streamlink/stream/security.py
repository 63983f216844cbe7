"""TLS, mutual TLS and SASL settings for the broker."""

import ssl
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from streamlink.stream.kafka.oauth import TokenProvider, token_from_command, token_from_endpoint
from streamlink.values.errors import StreamlinkError


def trusting(ca: Path | None) -> ssl.SSLContext:
    """Trusts the authorities in a PEM file, or else the system's."""
    try:
        return ssl.create_default_context(cafile=ca)
    except ssl.SSLError:
        raise StreamlinkError(f"{ca} holds no PEM certificate.") from None


@dataclass(frozen=True, kw_only=True)
class Security:
    """A certificate or a login turns TLS on. Only `sasl_without_tls` logs in without it.

    A token command or URL logs in by OAUTHBEARER. With the URL, the user and the password are the
    OAuth client's id and secret.
    """

    tls: bool = False
    tls_ca: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_key_password: str | None = field(default=None, repr=False)
    sasl_mechanism: str = "SCRAM-SHA-512"
    sasl_user: str | None = None
    sasl_password: str | None = field(default=None, repr=False)
    sasl_token_command: str | None = field(default=None, repr=False)
    sasl_token_url: str | None = None
    sasl_scope: str | None = None
    sasl_without_tls: bool = False

    def __post_init__(self) -> None:
        if bool(self.sasl_user) != bool(self.sasl_password):
            raise StreamlinkError(
                "SASL needs both a user (--sasl-user) and a password "
                "(STREAMLINK_SASL_PASSWORD or --sasl-password-file)."
            )
        if self.tls_key and not self.tls_cert:
            raise StreamlinkError("A client key needs its certificate too. Give --tls-cert.")
        if self.mechanism == "OAUTHBEARER":
            self._check_token_source()

    @property
    def uses_token(self) -> bool:
        return bool(self.sasl_token_command or self.sasl_token_url)

    @property
    def mechanism(self) -> str:
        return "OAUTHBEARER" if self.uses_token else self.sasl_mechanism

    @property
    def encrypted(self) -> bool:
        asked_for = self.tls or self.tls_ca or self.tls_cert
        return bool(asked_for or (self._logs_in and not self.sasl_without_tls))

    @cached_property
    def client_settings(self) -> dict[str, Any]:
        """These settings as aiokafka's keywords."""
        protocol = "SSL" if self.encrypted else "PLAINTEXT"
        return {
            "security_protocol": f"SASL_{protocol}" if self._logs_in else protocol,
            "ssl_context": self._ssl_context() if self.encrypted else None,
            "sasl_mechanism": self.mechanism,
            "sasl_plain_username": self.sasl_user,
            "sasl_plain_password": self.sasl_password,
            "sasl_oauth_token_provider": self._token_provider(),
        }

    @property
    def _logs_in(self) -> bool:
        return bool(self.sasl_user) or self.uses_token

    def _check_token_source(self) -> None:
        command, url = (self.sasl_token_command or "").strip(), self.sasl_token_url
        if bool(command) == bool(url):
            raise StreamlinkError(
                "OAUTHBEARER needs one source of tokens: --sasl-token-command or --sasl-token-url."
            )
        if url and not self.sasl_user:
            raise StreamlinkError(
                "--sasl-token-url needs the client's id (--sasl-user) and its secret "
                "(STREAMLINK_SASL_PASSWORD or --sasl-password-file)."
            )
        if url and not url.startswith("https://") and not self.sasl_without_tls:
            raise StreamlinkError(
                "--sasl-token-url must begin with https://, since the client's secret is sent "
                "there. Only --sasl-without-tls allows another."
            )

    def _token_provider(self) -> TokenProvider | None:
        if self.sasl_token_command:
            return TokenProvider(partial(token_from_command, self.sasl_token_command))
        if self.sasl_token_url and self.sasl_user and self.sasl_password:
            client = (self.sasl_user, self.sasl_password, self.sasl_scope)
            return TokenProvider(partial(token_from_endpoint, self.sasl_token_url, *client))
        return None

    def _ssl_context(self) -> ssl.SSLContext:
        context = trusting(self.tls_ca)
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
