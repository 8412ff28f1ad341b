import pytest

from mirrorlab.config.records import read_records
from mirrorlab.errors import UserError

EXPECTED = [{"id": "007", "text": "Café, or tea?"}, {"id": "NA", "text": 'Say "no"\ntwice'}]
ROWS = '007{0}"Café, or tea?"\nNA{0}"Say ""no""\ntwice"\n'
CSV = "id,text\n" + ROWS.format(",")
JSON = ['{"id": "007", "text": "Café, or tea?"}', '{"id": "NA", "text": "Say \\"no\\"\\ntwice"}']


def read(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_records(folder / name, ["id", "text"])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("p.csv", CSV),
        ("p.csv", CSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("p.csv", CSV.encode("cp1252")),
        ("p.csv", "My probes\n\n ID ;Text;Note\n" + ROWS.format(";") + ";;\n"),
        ("p.tsv", ("id\ttext\n" + ROWS.format("\t")).encode("utf-16")),
        ("p.jsonl", "\n\n".join(JSON)),
        ("p.json", f"[{','.join(JSON)}]"),
        ("p.yaml", f"- id: 007\n  text: Café, or tea?\n- {JSON[1]}"),
    ],
)
def test_every_form_reads_the_same(tmp_path, name, data):
    assert read(tmp_path, name, data) == EXPECTED


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("p.csv", "id,question\na,b", "header row with the columns id and text"),
        ("p.csv", "id,text\na,Tea, or not?", "line 2: more cells than columns"),
        ("p.csv", "id,text\na,b\nc,", "line 3: 'text' is empty"),
        ("p.csv", 'id,text\na,"open\nb,c', "double quotes"),
        ("p.csv", "id,text,Text\na,b,c", "two columns are 'text'"),
        ("p.csv", b"PK\x03\x04\x00\x00", "not a text file"),
        ("p.jsonl", JSON[0] + "\n{oops", "line 2: not valid JSON"),
        ("p.yaml", "a: b", "expected a list"),
        ("p.docx", "", "save it as"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, name, data, message):
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        read(tmp_path, name, data)
