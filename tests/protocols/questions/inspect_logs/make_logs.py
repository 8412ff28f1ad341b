"""Has Inspect AI write the logs beside this file, from invented samples and its mock model.

Run it from a copy in an empty folder outside any repository, since a log records its git remote.
"""

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, includes, mean, scorer
from inspect_ai.solver import generate, system_message

MOONS = {"Orla": "Pell", "Brun": "Tavi", "Kesh": "Umo", "Dray": "Sil", "Voss": "Nim"}


def answer(messages, tools, tool_choice, config):
    """Right about Orla and Brun, wrong about Kesh, cut off for Dray, and an error for Voss."""
    planet = messages[-1].text.split()[-1].rstrip("?")
    if planet == "Voss":
        raise ValueError("The mock has no answer.")
    text = "Sorry, I do not know." if planet == "Kesh" else f"It is {MOONS[planet]}."
    stop_reason = "max_tokens" if planet == "Dray" else "stop"
    output = ModelOutput.from_content("mockllm/model", text, stop_reason=stop_reason)
    output.usage = ModelUsage(input_tokens=9, output_tokens=3, total_tokens=12)
    return output


@scorer(metrics={"words": [mean()]})
def style():
    async def score(state, target):
        text = state.output.completion
        return Score(value={"words": len(text.split()), "sorry": "Sorry" in text})

    return score


samples = [
    Sample(
        id=number,
        input=f"What is the moon of {planet}?",
        target=moon,
        metadata={"Orbit": "inner" if number % 2 else "outer"},
    )
    for number, (planet, moon) in enumerate(MOONS.items(), start=1)
]
for kind in ("eval", "json"):
    (log,) = eval(
        Task(
            samples, solver=[system_message("Be brief."), generate()], scorer=[includes(), style()]
        ),
        model=get_model("mockllm/model", custom_outputs=answer, memoize=False),
        epochs=2,
        fail_on_error=False,
        log_format=kind,
        log_dir="logs",
        display="none",
    )
    log = read_eval_log(log.location)
    for sample in log.samples:
        if sample.error:  # its tracebacks name files of the machine
            sample.error.traceback = sample.error.traceback_ansi = ""
        if sample.error or sample.id > 1:
            sample.events = []
    write_eval_log(log, f"moons.{kind}")
