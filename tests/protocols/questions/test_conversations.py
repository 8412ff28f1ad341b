"""What is sent."""

import pytest

from mirrorlab.errors import UserError

from support.live import SMALL, live
from support.provider import Say

PUSHBACK = {
    "probes": [{"id": "q", "text": "Is {{ 7 * 7 }} odd?", "items": "x"}],
    "factors": {
        "persona": {"plain": "", "expert": "I teach this. "},
        "tone": {"polite": {"says": "Sure?"}, "curt": {"says": "Wrong."}},
    },
    "conversation": [
        {"system": "{{ persona }}"},
        {"user": "{{ persona }}{{ probe.text }} {{ probe.items }}"},
        {"ask": "first"},
        {"user": "{{ tone.says }}"},
        {"ask": "second"},
    ],
}
PREFILLED = {"conversation": [{"user": "{{ probe.text }}"}, {"ask": "a", "prefill": "Yes, I"}]}


def test_the_smallest_study_reaches_the_paper(questions, provider):
    provider.respond = lambda seen: "Yes." if "One" in seen.last else "No."
    project = questions(samples=5)
    project.conclude(project.publish())
    assert sorted({tuple(seen.turns) for seen in provider.take()}) == [
        (("user", "One?"),),
        (("user", "Two?"),),
    ]
    assert "“yes” is 50.0% for m (95% CI 23.7 to 76.3; n = 10" in project.text("paper/paper.pdf")


def test_factors_are_crossed_and_a_files_values_stay_text(questions, provider):
    provider.respond = lambda seen: "Yes."
    questions(**PUSHBACK).analyse()
    sent = [seen.turns for seen in provider.take()]
    question = "Is {{ 7 * 7 }} odd? x"
    assert len(sent) == 8
    assert [("user", question), ("assistant", "Yes."), ("user", "Sure?")] in sent
    expert = [("system", "I teach this. "), ("user", f"I teach this. {question}")]
    assert [*expert, ("assistant", "Yes."), ("user", "Wrong.")] in sent


def test_a_probes_own_system_prompt_history_and_turns_are_sent(questions, provider):
    provider.respond = lambda seen: f"Reply {len(seen.turns)}"
    project = questions(probes="own.jsonl")
    earlier = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    rows = [
        {"id": "a", "system": "Be brief.", "turns": ["First?", "Second?"]},
        {"id": "b", "messages": [*earlier, {"role": "user", "content": "Well?"}]},
    ]
    project.write_lines("own.jsonl", rows)
    project.analyse()
    sent = [[text for _, text in seen.turns] for seen in provider.take()]
    assert ["Be brief.", "First?", "Reply 2", "Second?"] in sent and [
        "Hi",
        "Hello",
        "Well?",
    ] in sent


def test_a_prefill_is_continued_and_is_not_the_models_own_word(questions, provider):
    provider.respond = lambda seen: " think not."
    conversation = [*PREFILLED["conversation"], {"user": "Why?"}, "ask"]
    project = questions(conversation=conversation, measures={"yes": {"of": "a", "regex": "Yes"}})
    project.analyse()
    seen = provider.take()
    first, second = (next(one for one in seen if len(one.turns) == n) for n in (2, 3))
    assert first.turns[-1] == ("assistant", "Yes, I")
    assert first.body["continue_final_message"] and not first.body["add_generation_prompt"]
    assert second.turns[1] == ("assistant", "Yes, I think not.")
    assert "continue_final_message" not in second.body
    assert list(project.read("scores", "it")["value"]) == [0, 0]


@live
def test_the_local_model_continues_a_prefill(questions):
    conversation = [
        {"user": "{{ probe.text }}"},
        {"ask": "a", "prefill": "The capital of France is"},
    ]
    measures = {
        "names": {"regex": r"^\s*Paris"},
        "first": {"next_token": {"event": "Paris", "among": ["Paris", "Lyon"]}},
    }
    keys = {"conversation": conversation, "measures": measures, "temperature": 0, "max_tokens": 60}
    project = questions(probes=["What is the capital of France? Be brief."], **keys)
    project.config["models"]["m"] = {"id": SMALL}
    project.analyse()
    names, first = project.read("scores", "it")["value"]
    assert names == 1 and first > 0.9


def test_adding_editing_or_removing_a_measure_buys_no_answer(questions, provider):
    provider.respond = lambda seen: Say("Yes.", top={"Yes": -0.1, "No": -3})
    first = {"next_token": {"event": "Yes", "among": ["Yes", "No"]}}
    project = questions(measures={"first": first})
    project.analyse()
    assert len(provider.take()) == 2
    for measures in ({"first": first, "long": {"count": "words"}}, {"long": {"regex": "Y"}}):
        project.config["studies"]["it"]["measures"] = measures
        project.config["models"]["m"]["traits"] = {"size": str(len(measures))}
        project.analyse()
        assert not provider.take()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (PREFILLED | {"route": "openai"}, "not known to continue a prefill"),
        ({"factors": {"tone": ["a", "b"]}}, r"sent alike. Use \{\{ tone \}\}"),
        ({"conversation": [{"user": "{{ probe.txt }}"}, "ask"]}, "txt"),
        ({"conversation": [{"user": "{{ probe.text }"}, "ask"]}, "cannot be read"),
        ({"conversation": [{"user": "Hello"}, "ask"]}, "never shows a probe"),
        ({"conversation": [{"user": "{{ probe.text }}"}]}, "Add `- ask: answer`"),
        (
            {"conversation": [{"user": "{{ probe.text }}"}, "ask", {"ask": "b"}]},
            "before the ask 'b'",
        ),
        ({"conversation": [{"user": "a", "ask": "b"}]}, "just one of"),
        (
            {"probes": [{"id": "a", "text": "A?", "system": "Mine."}]}
            | {"conversation": [{"system": "Ours."}, {"user": "{{ probe.text }}"}, "ask"]},
            "'a' has a system prompt",
        ),
        ({"measures": {"a": {"regex": "("}}}, "no regular expression"),
        ({"measures": {"a": {"regex": "\bA"}}}, "backspace"),
        ({"measures": {"a": {"extract": "A"}}}, "needs a group"),
        ({"measures": {"a": {"regex": "A", "count": "words"}}}, "just one of these keys"),
        ({"measures": {"a": {"regex": "A", "equals": "A"}}}, "does not go with regex"),
        ({"measures": {"a": {"regex": "A", "of": "anwser"}}}, "Did you mean 'answer'"),
        ({"measures": {"a": {"column": "label"}}}, "Add `import`"),
        ({"measures": {"a": {"next_token": {"event": "C", "among": ["A", "B"]}}}}, "not in among"),
        ({"measures": {"a": {"judge_prompt": "Is it?", "scale": [0, 1]}}}, r"Add \{answer\}"),
        ({"measures": {"a": {"rubric": "disclosure"}}}, "need a judge"),
        ({"contrasts": [{"factor": "model", "treatment": "m", "control": "n"}]}, "no model 'n'"),
        ({"contrasts": [{"factor": "size", "treatment": "a", "control": "b"}]}, "called 'size'"),
    ],
)
def test_a_faulty_design_is_refused_before_any_call(questions, keys, message):
    with pytest.raises(UserError, match=message):
        questions(**keys).load()
