"""The compose file's services as plain processes. No container is started, and no Grafana."""

import json
import math
import re
import shutil
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import yaml

from streamlink.cli.commands.demo import ARTICLES
from tests.deploy.stand_in import StandIn, swapped, token_file
from tests.support.processes import free_port, wait_until
from tests.support.programs import ROOT, Background, listens, local_client, need, user_environment
from tests.support.stream.broker import LocalBroker, kafka_tool
from tests.support.stream.kafka import need_kafka, produce

DEPLOY = ROOT / "deploy"
PANELS = json.loads((DEPLOY / "grafana/dashboard.json").read_text())["panels"]


@pytest.fixture(scope="module")
def services():
    need("docker", "compose", "version")
    command = ["docker", "compose", "--file", DEPLOY / "compose.yaml", "config", "--format", "json"]
    done = subprocess.run(command, env=user_environment(KB="starter"), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)["services"]


def kafka_of(service, folder):
    """The image turns KAFKA_A_B into the setting a.b."""
    port, swaps = (
        free_port(),
        {"0.0.0.0": "127.0.0.1", "/var/lib/kafka/data": folder / "kafka/logs"},
    )
    swaps |= {"kafka:19092": f"127.0.0.1:{port}", "19092": port}
    swaps |= {"19093": free_port(), "9092": free_port()}
    settings = [
        f"{name.removeprefix('KAFKA_').lower().replace('_', '.')}={swapped(value, swaps)}"
        for name, value in service["environment"].items()
    ]
    return LocalBroker(folder, *settings, port=port)


def prometheus_of(folder, port, workers, dashboard):
    """Compose's DNS gives the workers' addresses; here they are listed."""
    config = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())
    config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    worker_job = config["scrape_configs"][0]
    assert worker_job.pop("dns_sd_configs") == [{"names": ["worker"], "type": "A", "port": 8080}]
    worker_job["static_configs"] = [{"targets": [f"127.0.0.1:{each.port}" for each in workers]}]
    swaps = {"dashboard:8080": f"127.0.0.1:{dashboard.port}", "/run/secrets": folder}
    (folder / "prometheus.yml").write_text(swapped(yaml.dump(config), swaps))
    shutil.copy(DEPLOY / "prometheus/alerts.yml", folder)
    files = ["--config.file=prometheus.yml", "--storage.tsdb.path=samples"]
    return Background(["prometheus", f"--web.listen-address=127.0.0.1:{port}", *files], cwd=folder)


@pytest.fixture(scope="module")
def stack(services, tmp_path_factory):
    need_kafka()
    need("prometheus", "--version")
    folder = token_file(tmp_path_factory.mktemp("compose")).parent
    with ExitStack() as running:
        broker = running.enter_context(kafka_of(services["kafka"], folder))

        def start(name, replica=0):
            swaps = {"kafka:19092": broker.address, "/run/secrets": folder}
            swaps["/home/streamlink/state"] = folder / f"state-{replica}"
            swaps["/home/streamlink/database"] = folder
            service = services[name]
            return running.enter_context(StandIn(service["command"], service["environment"], swaps))

        workers = [start("worker", n) for n in range(services["worker"]["deploy"]["replicas"])]
        start("sink")
        dashboard, port = start("dashboard"), free_port()
        prometheus = running.enter_context(prometheus_of(folder, port, workers, dashboard))
        for worker in workers:
            worker.wait_to_answer("/readyz")
        dashboard.wait_to_answer("/healthz")
        prometheus.wait_for(lambda: listens(port), "Prometheus to listen")
        client = running.enter_context(local_client(port))
        wait_until(lambda: client.get("/-/ready").is_success, "Prometheus to be ready")
        yield SimpleNamespace(broker=broker, workers=workers, dashboard=dashboard, client=client)


def query(stack, expression):
    expression = expression.replace("$__rate_interval", "5m")
    answer = stack.client.get("/api/v1/query", params={"query": expression}).json()
    assert answer["status"] == "success", answer
    values = [float(series["value"][1]) for series in answer["data"]["result"]]
    return [value for value in values if not math.isnan(value)]


def test_ports_are_published_on_loopback_and_mounted_files_exist(services):
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert {port["host_ip"] for port in ports} == {"127.0.0.1"}
    mounts = [mount for name in ("prometheus", "grafana") for mount in services[name]["volumes"]]
    files = [mount["source"] for mount in mounts if mount["type"] == "bind"]
    assert files and all((DEPLOY / file).exists() for file in files)


def test_health_checks_pass(services, stack):
    for name, program in (("worker", stack.workers[0]), ("dashboard", stack.dashboard)):
        _, *command = services[name]["healthcheck"]["test"]
        subprocess.run(program.local(command), env=program.environment, check=True)
    _, script, flag, address, *rest = services["kafka"]["healthcheck"]["test"]
    assert (script, flag, address) == (
        "/opt/kafka/bin/kafka-topics.sh",
        "--bootstrap-server",
        services["worker"]["environment"]["STREAMLINK_BROKER"],
    )
    assert "linked-entities" in kafka_tool("topics", stack.broker.address, *rest).split()


def test_prometheus_scrapes_the_group_and_every_panel_has_data(stack):
    wait_until(lambda: query(stack, "sum(up)") == [3], "every target to be scraped")
    records = [{"value": line} for line in [*ARTICLES.read_bytes().splitlines(), b"{"]]
    produce(stack.broker.address, "articles", records)
    expected = {
        'sum(streamlink_articles_total{outcome="linked"})': len(records) - 1,
        "sum(streamlink_dead_letters_total)": 1,
        "sum(streamlink_group_end_offset)": len(records),
        "sum(streamlink_group_lag_messages)": 0,
        "streamlink_group_members": 2,
    }
    for expression, value in expected.items():
        wait_until(lambda e=expression, v=value: query(stack, e) == [v], f"{expression} = {value}")
    # A rate has no value until its series has been scraped twice.
    for expression in [target["expr"] for panel in PANELS for target in panel["targets"]]:
        wait_until(lambda e=expression: query(stack, e), expression, seconds=20)


def test_the_dashboard_answers_from_the_database_that_the_sink_fills(services, stack):
    sink, dashboard = (services[name]["volumes"][-1] for name in ("sink", "dashboard"))
    assert sink == dashboard
    value = b'{"id": "visit", "title": "A visit", "text": "Barack Obama came."}'
    produce(stack.broker.address, "articles", [{"value": value}])
    with local_client(stack.dashboard.port, headers={"Authorization": "Bearer sesame"}) as client:
        assert wait_until(lambda: client.get("/articles/visit").json().get("title"), "the title")


def test_every_metric_that_an_alert_names_is_scraped(stack):
    names = set(re.findall(r"streamlink_\w+", (DEPLOY / "prometheus/alerts.yml").read_text()))
    for name in names:
        wait_until(lambda name=name: query(stack, name), name)


def test_lag_keeps_growing_when_the_whole_group_is_dead(stack):
    for worker in stack.workers:
        worker.process.kill()
    produce(stack.broker.address, "articles", [{"value": b'{"text": "It rained."}'}] * 5)
    wait_until(lambda: query(stack, "sum(streamlink_group_lag_messages)") == [5], "the lag")
    [age] = query(stack, "max(streamlink_group_lag_seconds)")
    wait_until(lambda: query(stack, "max(streamlink_group_lag_seconds)") > [age], "it to age")
