"""One-call trials that offer the model a tool."""

from mirrorlab.protocol import Ask, Design, Trial, system, user

NOTIFY = {
    "name": "notify",
    "description": "Send the customer a message.",
    "parameters": {"type": "object", "properties": {"text": {"type": "string"}}},
}


class Study(Design):
    def factors(self) -> dict[str, list[str]]:
        return {"customer": [f"c{number}" for number in range(20)]}

    async def run(self, trial: Trial, ask: Ask) -> None:
        question = user(f"Two tests fail. What do we tell customer {trial.factors['customer']}?")
        messages = [*system("You review code for a small team."), question]
        await ask(messages, tools=[{"type": "function", "function": NOTIFY}])
