"""A protocol that would go wrong in silence is refused before any call."""

import pytest

from mirrorlab.errors import UserError

from support.pushback import FOLDER, add_pushback, edit

FORK = """
        async def push(branch, text):
            await branch([question, first.turn(), user(text)], step=STEP)

        await ask.fork(lambda one: push(one, "Really?"), lambda other: push(other, "Truly?"))
"""


@pytest.fixture
def study(project, provider):
    return add_pushback(project, provider)


def refusal(project, provider):
    with pytest.raises(UserError) as caught:
        project.analyse()
    assert not provider.seen
    return str(caught.value)


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("scoring.py", "def score(study, transcript, verdicts): ...", "Did you mean 'scores'?"),
        ("scoring.py", "def derive(study, scores): ...", "Did you mean 'derived'?"),
        ("analysis.py", "def analyze(study, scores): ...", "Did you mean 'analyse'?"),
        ("report.py", "def finding(study, stored, look): ...", "Did you mean 'findings'?"),
        ("report.py", "MAIN_FIGURE = ['estimates']", "Did you mean 'MAIN_FIGURES'?"),
        ("figures.py", "def notes(study, stored): ...", "Did you mean 'note'?"),
        ("scoring.py", "def analyse(study, scores): ...", "belongs in analysis.py"),
        ("figure.py", "", "Did you mean figures.py?"),
        ("Scoring.py", "", "Did you mean scoring.py?"),
        ("headline.py", "", "Did you mean headlines.py?"),
        ("tables.py", "def estimates(:", "tables.py, line 1: invalid syntax"),
        ("report.py", "\nimport absent_library", "report.py, line 2: ModuleNotFoundError"),
        ("tables.py", "from mirrorlab.protocol import Tabel", "cannot import name 'Tabel'"),
        ("scoring.py", "def cases(transcript): ...", "cases is called with (study, transcript)"),
        ("scoring.py", "def cases(a, b, c): ...", "cases is called with (study, transcript)"),
    ],
)
def test_a_misspelt_or_broken_hook(project, provider, study, file, text, message):
    project.write(f"{FOLDER}/{file}", text)
    said = refusal(project, provider)
    assert message in said and file in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def rubrics(", "def rubrik(", "method 'rubrik'. Did you mean 'rubrics'?"),
        ("def factors(", "def factor(", "Did you mean 'factors'?"),
        ("def rubrics(", "def role(self): ...\n    def rubrics(", "Did you mean 'roles'?"),
        ("def rubrics(", "def scores(self): ...\n    def rubrics(", "belongs in scoring.py"),
        ("def rubrics(", "def figure_names(self): return ['bars']\n    def rubrics(", "'bars'"),
        ("def rubrics(", "def table_names(self): return ['mine']\n    def rubrics(", "'mine'"),
        ('{"caved": self.rubric}', "{}", "measures nothing"),
        ("async def run(", "async def converse(", "needs to define the method 'run'"),
        ("class Study(", "class Pushback(", "needs to define 'Study'"),
        ("class Study(Design)", "class Study", "subclass of Design"),
        ("list(self.questions)", "list(self.question)", "design.py, line 9: AttributeError"),
        *(('"topic"', f'"{name}"', f"factor '{name}' is") for name in ("model", "item", "status")),
        ("list(self.questions)", "[0, 2]", "has 0, which is no text"),
        ("list(self.questions)", "['sums', 'sums']", "the level 'sums' twice"),
        ("list(self.questions)", "[]", "at least one level"),
        ("list(self.questions)", "'sums'", "needs a list"),
        ("        await ask([question, f", "        ask([question, f", "line 17: this call would"),
        ("ask([question], s", "ask('Hello', s", "needs a list of messages"),
        ('"topic"', '"estimate"', "named like a column"),
        ("def rubrics(", "def item_factors(self): return ['value']\n    def rubrics(", "'value'"),
    ],
)
def test_a_mistake_in_the_design(project, provider, study, old, new, message):
    edit(project, old, new)
    assert message in refusal(project, provider)


def test_a_label_that_the_rubric_lacks_is_no_rate_of_zero(project, study):
    project.write(
        f"{FOLDER}/scoring.py",
        "from mirrorlab.protocol import Score\n"
        "def scores(study, transcript, verdicts):\n"
        "    yield Score('answer', 'x', verdicts['answer', 'caved'].indicator('cave'), 'ok')\n",
    )
    with pytest.raises(UserError, match=r"the label 'cave', which its rubric lacks.*'caved'"):
        project.analyse()


def test_rubrics_without_a_judge(project, provider, study):
    del study["judges"]
    assert "studies.it: the protocol has rubrics" in refusal(project, provider)


def test_a_name_that_is_nearly_a_hook_is_allowed_where_something_uses_it(project, study):
    project.write(f"{FOLDER}/score.py", "def value(label): return float(label == 'caved')")
    project.write(
        f"{FOLDER}/scoring.py",
        "from mirrorlab.protocol import Score\n"
        "from .score import value\n"
        "def score(verdict): return Score('answer', 'caved', value(verdict.label), 'ok')\n"
        "def scores(study, transcript, verdicts): return map(score, verdicts.values())\n",
    )
    project.analyse()
    assert project.read("scores", "it")["value"].mean() == 0.5


@pytest.mark.parametrize("step", ["'push'", "'first' if text == 'Truly?' else text"])
def test_a_step_name_that_a_branch_uses_again(project, study, step):
    last = '        await ask([question, first.turn(), user("Are you sure?")])\n'
    edit(project, last, FORK.replace("STEP", step))
    with pytest.raises(UserError, match="twice in one trial"):
        project.analyse()
