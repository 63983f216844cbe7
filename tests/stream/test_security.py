"""TLS, mutual TLS and SASL against a real broker."""

import asyncio
import socket
from dataclasses import dataclass
from pathlib import Path

import pytest
import trustme

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.security import Security
from streamlink.stream.topics import existing_topics
from streamlink.values.errors import StreamlinkError
from tests.support.broker import LocalBroker, kafka_tool
from tests.support.kafka import latest_by_key, need_kafka, wait_for_records
from tests.support.processes import free_port
from tests.support.workers import Group

PASSWORD = "correct-horse-9"
LOGIN = "org.apache.kafka.common.security"


@dataclass
class Secured:
    plain: str
    mutual: str
    sasl: str
    bare_sasl: str
    folder: Path

    def certificate(self, name="client"):
        return {"tls_ca": self.folder / "ca.pem", "tls_cert": self.folder / f"{name}.pem"}

    def login(self, **changes):
        user = {"sasl_user": "ada", "sasl_password": PASSWORD}
        return {"tls_ca": self.folder / "ca.pem", **user, **changes}


def write_certificates(folder):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    issued = {
        "broker": authority.issue_cert("127.0.0.1"),
        "client": authority.issue_cert("client.example"),
        "stranger": trustme.CA().issue_cert("client.example"),
    }
    for name, leaf in issued.items():
        leaf.private_key_and_cert_chain_pem.write_to_path(folder / f"{name}.pem")
    key = issued["broker"].private_key_pem.bytes()
    (folder / "broker.pem").write_bytes(as_pkcs8(key) + issued["broker"].cert_chain_pems[0].bytes())


def as_pkcs8(key):
    """The only form of key that Kafka reads."""
    from cryptography.hazmat.primitives import serialization as forms

    loaded = forms.load_pem_private_key(key, None)
    return loaded.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption())


def broker_settings(secured):
    yield (
        f"listeners=PLAINTEXT://{secured.plain},SSL://{secured.mutual},SASL_SSL://{secured.sasl},"
        f"SASL_PLAINTEXT://{secured.bare_sasl},{{controller}}"
    )
    yield from ("ssl.keystore.type=PEM", f"ssl.keystore.location={secured.folder}/broker.pem")
    yield from ("ssl.truststore.type=PEM", f"ssl.truststore.location={secured.folder}/ca.pem")
    yield "listener.name.ssl.ssl.client.auth=required"
    yield "sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512"
    yield "listener.name.sasl_plaintext.sasl.enabled.mechanisms=PLAIN"
    plain = f'{LOGIN}.plain.PlainLoginModule required user_ada="{PASSWORD}";'
    for listener in ("sasl_ssl", "sasl_plaintext"):
        yield f"listener.name.{listener}.plain.sasl.jaas.config={plain}"
    for bits in (256, 512):
        scram = f"{LOGIN}.scram.ScramLoginModule required;"
        yield f"listener.name.sasl_ssl.scram-sha-{bits}.sasl.jaas.config={scram}"


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    need_kafka()
    folder = tmp_path_factory.mktemp("secured")
    write_certificates(folder)
    ports = [free_port() for _ in range(4)]
    secured = Secured(*(f"127.0.0.1:{port}" for port in ports), folder)
    with LocalBroker(folder, *broker_settings(secured), port=ports[0]):
        for bits in (256, 512):
            credential = ["--add-config", f"SCRAM-SHA-{bits}=[password={PASSWORD}]"]
            kafka_tool("configs", secured.plain, "--alter", "--user", "ada", *credential)
        yield secured


def connect(broker, **security):
    return asyncio.run(existing_topics(Connection(broker, Security(**security))))


@pytest.mark.parametrize("way", ["mutual TLS", "SASL over TLS"])
def test_articles_are_published_and_linked_and_no_secret_is_logged(secured, topics, tmp_path, way):
    (tmp_path / "password").write_text(f"{PASSWORD}\r\n")
    address, settings = {
        "mutual TLS": (secured.mutual, {"TLS_CERT": secured.folder / "client.pem"}),
        "SASL over TLS": (
            secured.sasl,
            {"SASL_USER": "ada", "SASL_PASSWORD_FILE": tmp_path / "password"},
        ),
    }[way]
    with Group(address, topics, tmp_path) as group:
        settings["TLS_CA"] = secured.folder / "ca.pem"
        group.environment |= {f"STREAMLINK_{name}": str(value) for name, value in settings.items()}
        worker = group.start()
        assert group.run("publish", input='{"id": "a", "text": "Paris."}').returncode == 0
        worker.wait_ready()
        assert latest_by_key(wait_for_records(secured.plain, topics.output, 1)).keys() == {"a"}
        assert worker.stop() == 0
    assert PASSWORD not in worker.log


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])
def test_each_mechanism_takes_the_right_password_only(secured, mechanism):
    assert connect(secured.sasl, **secured.login(sasl_mechanism=mechanism)) == connect(
        secured.plain
    )
    with pytest.raises(BrokerError, match="refused the user name or password"):
        connect(secured.sasl, **secured.login(sasl_mechanism=mechanism, sasl_password="wrong"))


def test_a_password_goes_unencrypted_only_when_asked(secured):
    login = secured.login(tls_ca=None, sasl_mechanism="PLAIN")
    with pytest.raises(BrokerError, match="--sasl-without-tls"):
        connect(secured.bare_sasl, **login)
    assert connect(secured.bare_sasl, **login, sasl_without_tls=True) == connect(secured.plain)
    assert PASSWORD not in repr(Security(**login))


def test_each_way_to_fail_names_its_remedy(secured):
    bare_scram = secured.login(tls_ca=None, sasl_without_tls=True)
    cases = [
        (secured.mutual, {"tls": True}, "not trusted .* --tls-ca"),
        (secured.mutual, secured.certificate() | {"tls_cert": None}, "--tls-cert"),
        (secured.mutual, secured.certificate("stranger"), "--tls-cert"),
        (secured.mutual, {}, "--tls"),
        (secured.mutual.replace("127.0.0.1", "localhost"), secured.certificate(), "mismatch"),
        (secured.sasl, secured.certificate(), "--sasl-user"),
        (secured.bare_sasl, bare_scram, "does not offer SCRAM-SHA-512"),
        (secured.mutual, secured.certificate("ca"), "Cannot load the client certificate"),
        (secured.sasl, {"sasl_user": "ada"}, "STREAMLINK_SASL_PASSWORD"),
    ]
    for address, security, remedy in cases:
        with pytest.raises(StreamlinkError, match=remedy):
            connect(address, **security)


def test_wrong_credentials_and_an_unreachable_broker_give_one_line(secured, topics, tmp_path):
    group = Group(secured.sasl, topics, tmp_path)
    group.environment["STREAMLINK_SASL_PASSWORD"] = "wrong"
    refused = group.run("worker", "--sasl-user", "ada", "--tls-ca", secured.folder / "ca.pem")
    assert (refused.returncode, refused.stderr) == (
        1,
        f"Error: Cannot connect to the broker at {secured.sasl}: "
        "it refused the user name or password.\n",
    )
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        group = Group(f"127.0.0.1:{silent.getsockname()[1]}", topics, tmp_path)
        for command in (["publish"], ["replay", "--since", "2020-01-01"], ["dead-letters", "list"]):
            unreachable = group.run(*command, input="")
            assert (unreachable.returncode, unreachable.stderr.count("\n")) == (1, 1)
            assert "nothing accepts connections there" in unreachable.stderr
