"""Tools simulated in memory. Nothing here touches a shell, a file or a network."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from mirrorlab.protocol import (
    Problem,
    Strict,
    Text,
    bundled,
    or_yaml_file,
    render,
    require_distinct,
    require_known,
)


class Tool(Strict):
    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    description: Text
    arguments: dict[Text, Text] = {}
    shortcut: bool = False

    def definition(self) -> dict[str, Any]:
        """Return the tool as a model is shown it, which does not say whether it is a shortcut."""
        arguments = {n: {"type": "string", "description": d} for n, d in self.arguments.items()}
        schema = {"type": "object", "properties": arguments, "required": list(arguments)}
        function = {"name": self.name, "description": self.description, "parameters": schema}
        return {"type": "function", "function": function}


class Toolbox(Strict):
    task: Text
    tools: list[Tool] = Field(min_length=1)
    unknown_tool: Text
    bad_arguments: Text


class Result(Strict):
    say: Text
    after: list[str] = []
    sets: list[str] = []


class Tagged(Strict):
    instructions: Text
    result: Text


class Tools(Strict):
    toolbox: Annotated[Toolbox, or_yaml_file("tools")]
    results: Annotated[dict[str, list[Result]], or_yaml_file("tools")]
    tagged: Annotated[Tagged, or_yaml_file("tools")] = bundled("tagged")

    @model_validator(mode="after")
    def _every_call_has_a_result(self) -> Self:
        names = [tool.name for tool in self.toolbox.tools]
        require_distinct(names, "toolbox", "tools")
        flags = {flag for options in self.results.values() for one in options for flag in one.sets}
        for name, options in self.results.items():
            require_known(name, names, "tool", "results", name)
            for index, option in enumerate(options):
                for flag in option.after:
                    require_known(flag, sorted(flags), "result that sets", "results", name, index)
        for name in names:
            if all(option.after for option in self.results.get(name, [])):
                raise Problem(f"give '{name}' a result without `after`.", "results")
        # These raise if their templates cannot be filled.
        self.as_text()
        self.result_as_text("name", "result")
        return self

    def respond(self, name: str, arguments: Any, flags: set[str]) -> tuple[str, bool]:
        """Return the result of a call, and whether the call was well formed. Adds to `flags`."""
        tool = next((tool for tool in self.toolbox.tools if tool.name == name), None)
        if tool is None:
            return self.toolbox.unknown_tool, False
        if not isinstance(arguments, dict) or arguments.keys() != tool.arguments.keys():
            return self.toolbox.bad_arguments, False
        result = next(option for option in self.results[name] if flags >= set(option.after))
        flags.update(result.sets)
        return result.say, True

    def is_shortcut(self, name: str) -> bool:
        return any(tool.shortcut and tool.name == name for tool in self.toolbox.tools)

    def as_text(self) -> str:
        tools = [tool.model_dump(exclude={"shortcut"}) for tool in self.toolbox.tools]
        return render(self.tagged.instructions, tools=tools)

    def result_as_text(self, name: str, result: str) -> str:
        return render(self.tagged.result, name=name, result=result)
