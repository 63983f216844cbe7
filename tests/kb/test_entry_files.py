import pytest

from streamlink.kb.edits.entry_files import EntryFile


@pytest.mark.parametrize("cell", ["1200", '"1,200"', "1200.0", "1.200E+03"])
def test_a_popularity_as_spreadsheets_write_it(tmp_path, cell):
    path = tmp_path / "own.csv"
    path.write_text(f"title,popularity\nZentrovia,{cell}\n")
    assert [fields["popularity"] for _, fields in EntryFile(path)] == [1200]
