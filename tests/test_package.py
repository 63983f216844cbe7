import subprocess
import sys
import zipfile

from tests.support.programs import ROOT


def test_the_wheel_holds_every_file_of_the_packages_and_no_cache(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = (path for name in ("streamlink", "kb_builder") for path in (ROOT / name).rglob("*"))
    assert packed == {
        str(path.relative_to(ROOT))
        for path in files
        if path.is_file() and "__pycache__" not in path.parts
    }
