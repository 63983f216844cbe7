"""The manifest against Kubernetes' schemas, and its containers as plain processes."""

import re
from contextlib import ExitStack

import pytest
import yaml
from kubernetes_validate import ValidationError, validate
from kubernetes_validate.utils import latest_version

from kb_builder.download.wiki import BUILD_SPACE
from tests.deploy.stand_in import StandIn, token_file
from tests.support.kb import make_kb
from tests.support.programs import ROOT

RESOURCES = list(yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text()))
[SETTINGS] = [resource["data"] for resource in RESOURCES if resource["kind"] == "ConfigMap"]
PODS = [
    each["spec"]["template"]["spec"] for each in RESOURCES if "template" in each.get("spec", {})
]


def test_the_schemas_accept_the_manifest_and_would_catch_a_slip():
    for resource in RESOURCES:
        validate(resource, latest_version(), strict=True)
    with pytest.raises(ValidationError):
        validate(RESOURCES[-1] | {"specs": {}}, latest_version(), strict=True)


def test_the_claim_holds_a_build_of_enwiki_beside_the_kb_that_it_replaces():
    [claim] = [each["spec"] for each in RESOURCES if each["metadata"]["name"] == "streamlink-kb"]
    projection = (ROOT / "docs/speed.md").read_text().partition("Wikipedia: a projection")[2]
    download = int(re.search(r"(\d+) GB of bz2", projection)[1])
    old_kb = int(re.search(r"\| the KB .* about (\d+) GB", projection)[1])
    size = int(claim["resources"]["requests"]["storage"].removesuffix("Gi"))
    assert size >= (1 + BUILD_SPACE) * download + old_kb


@pytest.mark.parametrize("pod", PODS, ids=lambda pod: pod["containers"][-1]["name"])
def test_a_pod_passes_its_probes_and_ends_on_sigterm(pod, broker, topics, tmp_path):
    volumes = {
        "kb": make_kb(tmp_path / "kb", [{"title": "Paris"}]),
        "state": tmp_path / "state",
        "token": token_file(tmp_path / "secret").parent,
        "database": tmp_path,
    }
    own_topics = {
        "STREAMLINK_INPUT_TOPIC": topics.input,
        "STREAMLINK_OUTPUT_TOPIC": topics.output,
        "STREAMLINK_EDITS_TOPIC": topics.kb_edits,
    }

    def stand_in(container):
        swaps = {mount["mountPath"]: volumes[mount["name"]] for mount in container["volumeMounts"]}
        return StandIn(container["args"], SETTINGS, swaps | {"kafka:9092": broker}, **own_topics)

    with ExitStack() as running:
        programs = [running.enter_context(stand_in(each)) for each in pod["containers"]]
        container = pod["containers"][-1]  # the one that serves
        ports = {port["name"]: port["containerPort"] for port in container["ports"]}
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            assert ports[container[probe]["httpGet"]["port"]] == 8080
            programs[-1].wait_to_answer(container[probe]["httpGet"]["path"])
        for program in programs:
            program.process.terminate()
            assert program.process.wait(30) == 0, program.stderr
