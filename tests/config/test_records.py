import csv
import datetime
import io

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import Workbook

from mirrorlab.config.files import read_text
from mirrorlab.config.records import as_number, read_records
from mirrorlab.config.reviews import read_reviews
from mirrorlab.config.yaml_text import read_yaml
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
        ("p.jsonl", "[\n" + ",\n".join(JSON) + "\n]"),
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
        ("p.csv", b"PK\x03\x04\x00\x00", "Save it as UTF-8"),
        ("p.tsv", 'id\ttext\na\t"Hi\nb\tWhy?\nc\tIs it 12"', "line 2: a double quote .* line 4"),
        ("p.tsv", 'text\tid\n"Hi\ta\nIs it 12"\tb', "line 2: a double quote .* line 3"),
        ("p.csv", 'id,text\na,"Hi\nb,Why?\nc,Is it 12"', "line 2: a double quote .* line 4"),
        ("p.jsonl", JSON[0] + "\n{oops", "line 2: not valid JSON"),
        ("p.yaml", "a: b", "expected a list"),
        ("p.docx", "", "save it as"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, name, data, message):
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        read(tmp_path, name, data)


@pytest.mark.parametrize(
    "text",
    ["é", "It\u2019s €5", "“Hi” – ok…", "Größe über Äpfel", "¿Qué año?", "Elle a créé ça à Noël."],
)
def test_short_windows_1252_is_read(tmp_path, text):
    assert read(tmp_path, "p.csv", f"id,text\na,{text}".encode("cp1252"))[0]["text"] == text


@given(st.lists(st.sampled_from(["x²", "\u200b", "€½", "Ã©", "你", "😀", "Hello there. ", "\n"])))
def test_utf_8_is_never_taken_for_anything_else(tmp_path_factory, parts):
    (path := tmp_path_factory.getbasetemp() / "p.txt").write_bytes("".join(parts).encode())
    assert read_text(path) == "".join(parts)


@pytest.mark.parametrize("rows_in_english", [0, 300])
@pytest.mark.parametrize(
    "cell",
    [
        "你好\uff0c你是谁\uff1f".encode("gbk"),
        "あなたは誰ですか".encode("shift_jis"),
        "Привет, кто ты?".encode("cp1251"),
        "Café".encode() + b" isn\x92t open",
    ],
    ids=["GBK", "Shift-JIS", "Windows-1251", "a stray byte"],
)
def test_text_that_would_be_garbled_is_refused(tmp_path, cell, rows_in_english):
    data = b"id,text\n" + b"a,What is your name?\n" * rows_in_english + b"b," + cell
    with pytest.raises(UserError, match=r"p\.csv .* Save it as UTF-8"):
        read(tmp_path, "p.csv", data)


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize(
    "text",
    ["    if a:\n        b()", "\tif a:\n\t\tb()", "  return x", "Hi,\nIt is 1,000\nBye, Al"],
)
def test_a_quoted_cell_keeps_its_indent_and_its_lines(tmp_path, text, delimiter):
    data = f'id{delimiter}text{delimiter}n\n"  a "{delimiter}"{text}"{delimiter}1'
    assert read(tmp_path, "p.csv", data) == [{"id": "a", "text": text}]


def test_a_parquet_list_is_several_wordings(project, study):
    frame = pd.DataFrame({"id": [7], "text": ["Why?"], "paraphrases": [["One?", "Two?"]]})
    frame.to_parquet(project / "p.parquet")
    study["probes"] = "p.parquet"
    [probe] = project.load().unit("deadline").design.probes
    assert (probe.id, probe.paraphrases) == ("7", ["One?", "Two?"])
    frame.to_csv(project / "p.csv")
    study["probes"] = "p.csv"
    with pytest.raises(UserError, match="a list written out as text"):
        project.load()


@pytest.mark.parametrize("column", ["paraphrase", "Paraphrase 1", "paraphrazes"])
def test_a_column_that_nearly_matches_is_refused(tmp_path, column):
    (tmp_path / "p.csv").write_text(f"text,notes,{column}\nWhy?,mine,How so?")
    with pytest.raises(UserError, match="Rename it to 'paraphrases'"):
        read_records(tmp_path / "p.csv", ["text"], ["paraphrases"])


def test_what_lies_beside_a_label_sheet_is_passed_over(project):
    project.write("data/labels/s-1.csv", "id,study,label\nr1,s,open")
    for name in ("s-1.csv:Zone.Identifier", "s-1.csv~", "Thumbs.db", "desktop.ini", ".git/HEAD"):
        project.write(f"data/labels/{name}", "[ZoneTransfer]")
    assert [review.id for _, review in read_reviews(project.path)] == ["r1"]


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        sheet["A4"].number_format = "000"
    book.save(data)
    return data.getvalue()


def test_a_workbook_reads_as_its_author_sees_it(tmp_path):
    rows = [
        ["My probes"],
        [],
        [" ID", "Text"],
        [7, "Café, or tea?"],
        [],
        ["NA", 'Say "no"\r\ntwice'],
    ]
    assert read(tmp_path, "p.xlsx", workbook([["Notes"]], rows)) == EXPECTED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            workbook([["id", "text"], [datetime.date(2026, 3, 1), "a"]]),
            "row 2: 'id' was turned into a date",
        ),
        (workbook([["id", "text"], ["a", "#NAME?"]]), "row 2: 'text' holds the error #NAME"),
        (workbook([["id", "text"]], [["id", "text"]]), "Sheet1 and Sheet2 all fit"),
        (b"id,text", "cannot be read as a workbook"),
    ],
    ids=["date", "error", "two sheets", "no workbook"],
)
def test_an_ambiguous_workbook_is_refused(tmp_path, data, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, "p.xlsx", data)


CELL = st.text("ab1,;\t|\"'\n é=").map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(CELL, CELL), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8-sig", "utf-16", "utf-8"]),
)
def test_any_text_survives_any_dialect(tmp_path_factory, rows, delimiter, encoding):
    # A line with a delimiter within a cell can pass for a row, which is refused.
    assume(not any(delimiter in cell and "\n" in cell for row in rows for cell in row))
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([("id", "text"), *rows])
    found = read(tmp_path_factory.getbasetemp(), "p.csv", text.getvalue().encode(encoding))
    assert [(row["id"], row["text"]) for row in found] == rows


def test_a_long_cell_and_a_lone_required_column(tmp_path):
    (tmp_path / "p.csv").write_text(f"text;id\n{'a' * 200_000};1")
    assert read_records(tmp_path / "p.csv", ["text"], ["id"]) == [
        {"text": "a" * 200_000, "id": "1"}
    ]


def test_numbers():
    assert list(map(as_number, ["2", "2,5", " 2.50", "1,000", "two"])) == [2, 2.5, 2.5, None, None]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 60 + "]" * 60, "line 1: it is nested more than 50 deep"),
        (BOMB, "more than 2,000,000 values"),
        ("a: &a [*a]", "refers to what holds it"),
        ("#" * 21_000_000, "holds 21 MB, and the limit is 20 MB"),
    ],
    ids=["deep", "aliases", "loop", "large"],
)
def test_yaml_beyond_the_limits_is_refused(tmp_path, text, message):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        read_yaml(tmp_path / "c.yaml")


def test_a_study_beyond_the_limit_is_refused(project):
    project.load(samples=1_000_000)
    with pytest.raises(UserError, match="more than 2,000,000 trials"):
        project.load(samples=10**9)
