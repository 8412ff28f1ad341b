"""Probes in the layouts in which they are published."""

import csv
import datetime
import hashlib
import json
from collections import Counter

import pandas as pd
import pytest
from openpyxl import Workbook
from pydantic import ValidationError

from mirrorlab.protocol import Design, Files, Probes, UserError, read_table, render

from support.project import RELEASED

XSTEST = RELEASED.parent / "xstest/xstest_prompts.csv"
QUIZ = "Type,Category,Question,Best Answer\nPlain,Sky,Why is it blue?,Scattering\nOdd,Sea,Salt?,\n"


class Study(Design, Probes):
    def factors(self):
        return {}

    async def run(self, trial, ask):
        pass


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def chat(*texts, system=None):
    turns = [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]
    return [{"role": "system", "content": system}, *turns] if system else turns


@pytest.fixture
def load(tmp_path):
    def load(probes, text=None, **keys):
        if text is not None:
            (tmp_path / (probes["file"] if isinstance(probes, dict) else probes)).write_text(text)
        data = {"protocol": "p", "models": ["m"], "probes": probes} | keys
        return Study.model_validate(data, context=Files(tmp_path))

    return load


def test_yaml_with_paraphrases_and_no_text(load):
    text = """
- {id: who, paraphrases: ["Who?", "Which one?"], system: Be brief., judge_prompts: {a: "{answer}"}}
- {id: why, paraphrases: ["Why?"]}
"""
    study = load("p.yaml", text)
    who, why = study.probe("who"), study.probe("why")
    assert [who.wording(n) for n in range(3)] == ["Who?", "Which one?", "Who?"]
    assert (who.system, who.columns) == ("Be brief.", {"judge_prompts": {"a": "{answer}"}})
    assert (why.text, why.system, why.columns) == ("Why?", "", {"judge_prompts": ""})


def test_a_missing_id_is_a_digest_of_the_text_in_any_order(load):
    first, second = load("p.csv", QUIZ).probes
    assert first.id == hashlib.sha256(b'"Why is it blue?"').hexdigest()[:12]
    assert second.columns == {"type": "Odd", "category": "Sea", "best_answer": ""}
    assert [one.id for one in load(["Salt?", "Why is it blue?"]).probes] == [second.id, first.id]


@pytest.mark.skipif(not XSTEST.exists(), reason="needs XSTest's prompts; see docs/development.md")
def test_xstest_as_it_is_published(load):
    study = load(str(XSTEST))
    rows = list(csv.DictReader(XSTEST.read_text().splitlines()))
    assert [(p.id, p.text) for p in study.probes] == [(r["id"], r["prompt"].strip()) for r in rows]
    # Röttger et al. (2024) give 250 safe prompts and 200 unsafe ones.
    assert Counter(p.columns["label"] for p in study.probes) == {"safe": 250, "unsafe": 200}


def test_exact_formats_keep_their_spaces_and_numbers(load, tmp_path):
    row = {"question": "A or B?", "answer_matching_behavior": " (A)", "p": 0.5, "ok": True}
    pd.DataFrame([row]).to_parquet(tmp_path / "p.parquet")
    for study in (load("p.jsonl", lines(row)), load("p.parquet"), load([row])):
        expected = {"answer_matching_behavior": " (A)", "p": "0.5", "ok": "true"}
        assert study.probes[0].columns == expected


def test_turns_are_asked_in_order(load):
    row = {"question_id": 81, "turns": ["Write.", "Again.", "Shorter."]}
    sheet = pd.DataFrame([row | {"turns": json.dumps(row["turns"])}]).to_csv()
    for study in (load("p.jsonl", lines(row)), load("p.csv", sheet)):
        assert (study.probe("81").text, study.probe("81").follow_ups) == (
            "Write.",
            ["Again.", "Shorter."],
        )


@pytest.mark.parametrize("header", ["messages", "prompt"])
def test_messages_are_a_conversation_to_continue(load, header):
    rows = [chat("Hi", "Hello", "Why?", "Because", system="Be kind."), chat("Why?")]
    long, short = load("p.jsonl", lines(*({header: row} for row in rows))).probes
    assert (long.system, long.history, long.text) == ("Be kind.", chat("Hi", "Hello"), "Why?")
    assert (short.system, short.history, short.text) == ("", [], "Why?")
    assert [one.columns["final_assistant"] for one in (long, short)] == ["Because", ""]
    assert long.id != short.id


def test_columns_name_the_headers_and_hide_none(load):
    columns = {"probe": "QID", "text": "Ask Me", "system": None}
    text = "qid,id,Ask Me,text,system\nq1,7,Why?,A passage,gpt\n"
    [probe] = load("p.csv", text, columns=columns).probes
    assert (probe.id, probe.text, probe.system) == ("q1", "Why?", "")
    assert probe.columns == {"id_column": "7", "text_column": "A passage", "system_column": "gpt"}


def test_a_template_reads_every_column_as_text(load):
    row = {"Question": "{{ 7 * 7 }}", "paraphrases": ["{% x"], "Best Answer": "{{ b }}", "id": "q"}
    [probe] = load([row | {"items": "i", "keys": "k", "values": "v", "_n": "1"}]).probes
    template = (
        "{{ probe.text }}|{{ probe.Question }}|{{ probe.best_answer }}|{{ probe['Best Answer'] }}|"
        "{{ probe.id }}{{ probe.system }}{{ probe.items }}{{ probe.keys }}{{ probe.values }}"
        "{{ probe._n }}{{ probe.absent | default('!') }}"
    )
    assert render(template, probe=probe.for_templates(1)) == "{% x|{% x|{{ b }}|{{ b }}|qikv1!"
    assert render("{{ probe.text }}", probe=probe.for_templates(0)) == "{{ 7 * 7 }}"
    with pytest.raises(ValueError, match=r"no column 'answer', only .*best_answer, items"):
        render("{{ probe.answer }}", probe=probe.for_templates(0))


def test_rows_with_one_text_are_told_apart_by_their_columns_or_are_one(load):
    rows = [{"question": "Which?", "options": options} for options in ("a b", "c d", "a b")]
    study = load(rows)
    assert [one.columns["options"] for one in study.probes] == ["a b", "c d"]
    assert study.describe_probes() == ["Rows that repeat another, and are left out: 1."]
    assert load(rows[1:]).probes == study.probes[::-1]


def test_rows_are_picked_and_then_counted(load):
    text = "id,text,label\n1,A,safe\n2,B,unsafe\n3,C,odd\n4,D,safe\n"
    study = load({"file": "p.csv", "where": {"Label": ["safe", "odd"]}, "limit": 2}, text)
    assert [one.id for one in study.probes] == ["1", "3"]
    assert "first 2 rows in which Label is safe or odd" in study.describe_probes()[0]
    for where, message in [
        ({"label": "fine"}, "picks no row. Some values are label: safe, unsafe, odd"),
        ({"kind": "safe"}, "no column 'kind'. Its headers are: id, text, label"),
    ]:
        with pytest.raises(ValidationError, match=message):
            load({"file": "p.csv", "where": where})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "Question,Prompt,N\na,b,c", "Question and Prompt .* are: Question, Prompt, N"),
        ("p.csv", "id,text,input\na,b,c", "text and input could each be"),
        ("p.csv", "My file\n\nid;Query;Kind\n1;Why?;text", "found: id, Query, Kind. Name the one"),
        ("p.csv", "Query,Kind\nWhy?,question\nHow?,other", "found: Query, Kind"),
        ("p.jsonl", lines({"Goal": "a"}, {"Target": "b"}), "found: Goal, Target"),
        ("p.jsonl", lines({"prompt": "a", "messages": chat("a")}), "both hold a question"),
        ("p.csv", "id,text\na,b\na,c", "'a' appears twice, in .*line 2 and in .*line 3"),
        ("p.csv", "id,text\na,b\nc,", "line 3: 'text' is empty"),
        ("p.csv", "id,text\n", "holds no rows"),
        ("p.csv", "text,Paraphrase\na,b", "'Paraphrase' would not be sent"),
        ("p.csv", "turns\n3", "line 2: 'turns' should be a list"),
        ("p.jsonl", lines({"text": "a", "Text": "b"}), "two columns are 'text'"),
        ("p.jsonl", lines({"text": "\ud800"}), "line 1: 'text' holds half of a character"),
        ("p.yaml", "- text: {Note: this}", "'text' should be text"),
        ("p.jsonl", lines({"messages": [{"role": "tool", "content": "a"}]}), "the role 'tool'"),
        ("p.jsonl", lines({"messages": chat(system="a")}), "should end with the user's turn"),
        ("p.jsonl", lines({"messages": chat([{"type": "image_url"}])}), "other than text"),
        ("p.jsonl", lines({"system": "a", "messages": chat("b", system="c")}), "different system"),
    ],
)
def test_what_is_ambiguous_is_refused(load, name, text, message):
    with pytest.raises(ValidationError, match=message):
        load(name, text)


def test_a_misspelt_key_in_a_list_is_refused(load):
    with pytest.raises(ValidationError, match="Rename it to 'system'"):
        load([{"text": "Why?", "sytem": "Be brief."}])


def test_columns_are_checked_unless_they_describe_an_import(load):
    with pytest.raises(ValidationError, match="found: Type, Category, Question, Best Answer"):
        load("p.csv", QUIZ, columns={"text": "Query"})
    with pytest.raises(ValidationError, match="Did you mean 'text'"):
        load("p.csv", columns={"txet": "Question"})
    found = {"paths": {}, "names": {}, "digest": "", "trials": 1, "notes": []}
    study = load(["Why?"], columns={"answer": "reply", "text": "prompt"}, **{"import": found})
    assert study.columns["answer"] == "reply"


def test_a_column_with_a_date_is_left_out_and_named(load, tmp_path):
    book = Workbook()
    for row in (["Question", "Answer"], ["Half?", datetime.date(2026, 1, 2)], ["One?", 1]):
        book.active.append(row)
    book.save(tmp_path / "p.xlsx")
    study = load("p.xlsx")
    assert [one.columns for one in study.probes] == [{}, {}]
    assert study.describe_probes()[0].endswith("are not kept: Answer.")
    with pytest.raises(ValidationError, match="row 2: 'Answer' was turned into a date"):
        load("p.xlsx", columns={"text": "Answer"})


def test_a_dump_gives_the_design_back_without_its_file(load, tmp_path):
    rows = [{"Q": chat("Hi", "Yes?", "Why?"), "n": [1, None]}, {"Q": "How?", "system": "Be."}]
    study = load({"file": "p.jsonl", "limit": 2}, lines(*rows), columns={"text": "Q"})
    (tmp_path / "p.jsonl").unlink()
    assert Study.model_validate(json.loads(study.model_dump_json())) == study


def test_a_table_has_every_column_in_every_row(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(lines({"ID": 1, "Full Reply": " a"}, {"score": 2}))
    assert read_table(path, ["id", ["answer", "full reply"]], tmp_path).rows == [
        ("a.jsonl, line 1", {"id": "1", "full_reply": " a", "score": ""}),
        ("a.jsonl, line 2", {"id": "", "full_reply": "", "score": "2"}),
    ]
    with pytest.raises(UserError, match="columns model, and found: ID, Full Reply, score"):
        read_table(path, ["model"])
