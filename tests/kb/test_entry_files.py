import pytest

from streamlink.kb.edits.entry_files import EntryFile


@pytest.mark.parametrize("cell", ["1200", '"1,200"', "1200.0", "1.200E+03"])
def test_a_popularity_as_spreadsheets_write_it(tmp_path, cell):
    path = tmp_path / "own.csv"
    path.write_text(f"title,popularity\nZentrovia,{cell}\n")
    assert [fields["popularity"] for _, fields in EntryFile(path)] == [1200]


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        (
            "Contact ID,First Name,Last Name,Job Title,Company,Gender\n7,Marit,Quell,CFO,Zentro,F",
            {"id": "7", "title": "Marit Quell", "type": "PER", "gender": "female"}
            | {"description": "CFO, Zentro"}
            | {"attributes": {"Job Title": "CFO", "Company": "Zentro"}},
        ),
        (
            "Company,Symbol,Type,Website,Kind\nZentro,NYSE: ZT,Customer - Direct,zentro.example,A",
            {"title": "Zentro", "ticker": "ZT", "url": "https://zentro.example"}
            | {"attributes": {"Type": "Customer - Direct", "Kind": "A"}},
        ),
        (
            'name,type,coordinates,birth year,ticker\nOslo,City,"59.9, 10.75",1040,n/a',
            {"title": "Oslo", "type": "LOC", "kind": "city"}
            | {"coordinates": (59.9, 10.75), "birth_year": 1040},
        ),
        ("name,ticker\nMarit Quell,NULL", {"title": "Marit Quell"}),
    ],
)
def test_the_columns_of_a_crm(tmp_path, table, fields):
    (path := tmp_path / "own.csv").write_text(table)
    assert list(EntryFile(path)) == [(2, fields)]


def test_a_type_is_not_taken_for_a_missing_name_column(tmp_path):
    (path := tmp_path / "own.csv").write_text("Who,Type\nZentro,company\nQuell,person")
    assert [fields.get("title") for _, fields in EntryFile(path)] == [None, None]
