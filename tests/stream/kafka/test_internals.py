import re
from pathlib import Path

import streamlink

PUBLIC = {
    *("aiokafka", "aiokafka.abc", "aiokafka.admin", "aiokafka.admin.config_resource"),
    *("aiokafka.errors", "aiokafka.partitioner", "aiokafka.structs", "faust", "faust.app"),
}
IMPORT = re.compile(r"^\s*(?:from|import) ((?:aiokafka|faust)[\w.]*)", re.MULTILINE)
PRIVATE_ATTRIBUTE = re.compile(r"(?:consumer|producer|admin|app)\._[a-z]")


def test_only_one_file_uses_private_parts_of_aiokafka_or_faust():
    sources = {path: path.read_text() for path in Path(streamlink.__file__).parent.rglob("*.py")}
    users = [
        path.name
        for path, source in sources.items()
        if set(IMPORT.findall(source)) - PUBLIC or PRIVATE_ATTRIBUTE.search(source)
    ]
    assert users == ["internals.py"]
