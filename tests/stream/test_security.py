"""TLS, mutual TLS and SASL against a real broker."""

import asyncio
import base64
import json
import socket
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest
import trustme

from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.kafka import oauth as tokens
from streamlink.stream.kafka.topics import existing_topics
from streamlink.stream.security import Security
from streamlink.values.errors import StreamlinkError
from tests.support.processes import free_port
from tests.support.stream.broker import LocalBroker, kafka_tool
from tests.support.stream.kafka import latest_by_key, need_kafka, wait_for_records
from tests.support.stream.workers import Group

PASSWORD = "correct-horse-9"
SESSION_SECONDS = 6
LOGIN = "org.apache.kafka.common.security"


@dataclass
class Secured:
    plain: str
    mutual: str
    sasl: str
    bare_sasl: str
    oauth: str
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
        f"SASL_PLAINTEXT://{secured.bare_sasl},OAUTH://{secured.oauth},{{controller}}"
    )
    protocols = [f"{name}:{name}" for name in ("PLAINTEXT", "SSL", "SASL_SSL", "SASL_PLAINTEXT")]
    protocols += ["CONTROLLER:PLAINTEXT", "OAUTH:SASL_SSL"]
    yield f"listener.security.protocol.map={','.join(protocols)}"
    yield "listener.name.oauth.sasl.enabled.mechanisms=OAUTHBEARER"
    yield (
        f"listener.name.oauth.oauthbearer.sasl.jaas.config={LOGIN}.oauthbearer."
        'OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";'
    )
    # As managed brokers do when a token expires, it closes a connection that has grown too old.
    yield f"listener.name.oauth.oauthbearer.connections.max.reauth.ms={SESSION_SECONDS * 1000}"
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
    ports = [free_port() for _ in range(5)]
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


def unsigned_token(seconds=3600):
    """Kafka's own validator takes a JWT with no signature."""
    now = int(time.time())
    parts = [{"alg": "none"}, {"sub": "ada", "iat": now - 60, "exp": now + seconds}]
    encoded = [base64.urlsafe_b64encode(json.dumps(part).encode()) for part in parts]
    return "".join(part.decode().rstrip("=") + "." for part in encoded)


@pytest.fixture
def token_url():
    """An OAuth endpoint for the client `ada` and the scope `kafka`."""

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            client = base64.b64decode(self.headers["Authorization"].split()[1]).decode()
            wanted = {"grant_type": ["client_credentials"], "scope": ["kafka"]}
            granted = (client, form) == (f"ada:{PASSWORD}", wanted)
            self.send_response(200 if granted else 401)
            self.end_headers()
            answer = {"access_token": unsigned_token()} if granted else {"error": client}
            self.wfile.write(json.dumps(answer).encode())

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/token"
        server.shutdown()


def test_a_worker_logs_in_by_token_and_goes_on_when_the_broker_ends_its_sessions(
    secured, topics, tmp_path
):
    (tmp_path / "token").write_text(f"{(token := unsigned_token())}\n")
    with Group(secured.oauth, topics, tmp_path) as group:
        group.environment |= {
            "STREAMLINK_TLS_CA": str(secured.folder / "ca.pem"),
            "STREAMLINK_SASL_TOKEN_COMMAND": f"cat '{tmp_path}/token'",
        }
        worker = group.start().wait_ready()
        for count, identifier in enumerate("ab", 1):
            article = json.dumps({"id": identifier, "text": "Chidi Okafor spoke in Paris."})
            assert group.run("publish", input=article).returncode == 0
            wait_for_records(secured.plain, topics.output, count)
            time.sleep(SESSION_SECONDS * (count == 1))
        assert worker.stop() == 0
    assert token not in worker.log


def test_a_token_is_fetched_from_an_endpoint_with_the_clients_credentials(secured, token_url):
    login = secured.login(sasl_token_url=token_url, sasl_scope="kafka")
    with pytest.raises(StreamlinkError, match="must begin with https://"):
        connect(secured.oauth, **login)
    login["sasl_without_tls"] = True
    assert connect(secured.oauth, **login) == connect(secured.plain)
    with pytest.raises(BrokerError, match=r"gave no token \(status 401\)") as refusal:
        connect(secured.oauth, **login | {"sasl_password": "mistyped"})
    assert "mistyped" not in str(refusal.value)


def test_an_old_token_is_replaced_and_each_bad_one_names_its_remedy(secured, tmp_path, monkeypatch):
    monkeypatch.setattr(tokens, "_REUSE_SECONDS", 0)
    file, authority = tmp_path / "token", secured.folder / "ca.pem"
    security = Security(tls_ca=authority, sasl_token_command=f"cat '{file}'")

    def log_in():
        return asyncio.run(existing_topics(Connection(secured.oauth, security)))

    with pytest.raises(BrokerError, match="--sasl-token-command ended with status 1"):
        log_in()
    for token, remedy in [
        (f"The token is {PASSWORD}", "must print a token and nothing else"),
        (unsigned_token(seconds=-30), "refused the token"),
    ]:
        file.write_text(token)
        with pytest.raises(BrokerError, match=remedy) as refusal:
            log_in()
        assert token not in str(refusal.value)
    file.write_text(unsigned_token())
    assert log_in() == connect(secured.plain)
    with pytest.raises(StreamlinkError, match="--sasl-token-command or --sasl-token-url"):
        Security(sasl_mechanism="OAUTHBEARER")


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
