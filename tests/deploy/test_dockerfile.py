"""The Dockerfile's steps, run in a folder that stands for the image. No image is built."""

import json
import os
import shutil
import subprocess
import sysconfig

import pytest

from tests.deploy.stand_in import swapped
from tests.support.programs import ROOT, user_environment

TEXT = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", " ")
STEPS = [line.split(maxsplit=1) for line in TEXT.splitlines() if line[:1].isupper()]


def values(instruction):
    return [value for name, value in STEPS if name == instruction]


def run(command, folder, **variables):
    environment = user_environment(**variables)
    done = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_the_build_stage_installs_a_working_command(tmp_path):
    """Dependencies come from the test environment, not from the network."""
    source, prefix = tmp_path / "src", tmp_path / "opt"
    source.mkdir()
    admitted = (ROOT / "deploy/Dockerfile.dockerignore").read_text().split()
    for *names, target in (copy.split() for copy in values("COPY") if "--from" not in copy):
        for name in names:
            assert f"!{name}" in admitted
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / target)
    swaps = {"/opt/streamlink": prefix, " install ": " install --no-deps "}
    for command in values("RUN")[:2]:
        run(swapped(command, swaps), source)

    [packages] = prefix.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    default = " ".join(json.loads(values("ENTRYPOINT")[0]) + json.loads(values("CMD")[0]))
    assert "worker" in run(default, tmp_path, PATH=prefix / "bin")
    static = "streamlink/web/static"
    assert sorted(os.listdir(packages / static)) == sorted(os.listdir(ROOT / static))  # noqa: PTH208


@pytest.mark.skipif(os.geteuid() != 0, reason="useradd needs root, as it has in a build")
def test_the_last_stage_makes_the_user_that_it_runs_as(tmp_path):
    add_user, *as_user = values("RUN")[2:]
    for folder in ("etc", "home"):
        (tmp_path / folder).mkdir()
    for file in ("passwd", "group"):
        (tmp_path / "etc" / file).touch()
    run(f"{add_user} --prefix {tmp_path}", tmp_path)
    [user] = values("USER")
    home = tmp_path / values("WORKDIR")[-1].lstrip("/")
    assert home.stat().st_uid == int(user) != 0
    for command in as_user:
        run(command, home)
    assert (home / "state").is_dir()
