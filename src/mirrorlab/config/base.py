"""What all settings share: strictness, readable errors and field types."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails, InitErrorDetails, PydanticCustomError

from mirrorlab.config.files import Files, read_text
from mirrorlab.config.records import read_records
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.errors import UserError, suggest


class Problem(ValueError):
    """Raised by a validator to blame a key below the value that it checks."""

    def __init__(self, text: str, *keys: str | int) -> None:
        super().__init__(text)
        self.keys = keys


class Strict(BaseModel):
    """Settings that refuse unknown keys. Validating their own dump gives them back."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
        serialize_by_alias=True,
    )

    @model_validator(mode="wrap")
    @classmethod
    def _explain(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            details = [
                InitErrorDetails(
                    type=PydanticCustomError("explained", "{text}", {"text": text}),
                    loc=keys,
                    input=None,
                )
                for keys, text in (explain(e, keys_of(cls)) for e in error.errors())
            ]
            raise ValidationError.from_exception_data(cls.__name__, details) from None


def keys_of(kind: type[BaseModel]) -> dict[str, FieldInfo]:
    """Return the fields of a settings class, by the names that users write."""
    return {field.alias or name: field for name, field in kind.model_fields.items()}


def explain(error: ErrorDetails, known: Iterable[str] = ()) -> tuple[tuple[str | int, ...], str]:
    """Return the key at fault, and what to do about it."""
    keys = tuple(key for key in error["loc"] if key != "[key]")
    cause, given = error.get("ctx", {}).get("error"), error["input"]
    match error["type"]:
        case "explained":
            return keys, error["msg"]
        case "value_error":
            return keys + getattr(cause, "keys", ()), str(cause)
        case "extra_forbidden":
            return keys, f"unknown key. {suggest(keys[-1], known)}"
        case "missing":
            return keys, "this key is required. Add it."
        case "model_type" | "dict_type":
            wanted = "should hold keys and values"
        case "list_type":
            wanted = "should be a list, such as [a, b]"
        case "too_short":
            return keys, f"needs at least {error['ctx']['min_length']}. Add to it."
        case _:
            wanted = error["msg"].removeprefix("Input ").split(", unable")[0].split(", got")[0]
    return keys, f"{wanted}, but is {'empty' if given is None else repr(given)[:60]}."


def _path_safe(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,98}[A-Za-z0-9])?", name):
        raise ValueError(
            f"'{name}' names a folder, so use letters and digits, with . _ or - between them."
        )
    return name


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("is blank. Fill it in, or leave the key out.")
    if re.search("[\ud800-\udfff]", text):
        raise ValueError("holds half of a character (a lone surrogate). Remove it.")
    return text


Name = Annotated[str, AfterValidator(_path_safe)]
Text = Annotated[str, AfterValidator(_filled)]


def require_distinct(values: Iterable[str], *keys: str | int) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Problem(f"'{value}' appears twice. Remove or rename one.", *keys)
        seen.add(value)


def require_known(value: str, known: Iterable[str], what: str, *keys: str | int) -> None:
    if value not in (choices := list(known)):
        raise Problem(f"there is no {what} '{value}'. {suggest(value, choices)}", *keys)


@contextmanager
def blaming(*keys: str | int) -> Iterator[None]:
    """Within a validator, report a UserError or ValueError as a problem with the key at `keys`."""
    try:
        yield
    except (UserError, ValueError) as error:
        raise Problem(str(error), *keys) from None


def files_of(info: ValidationInfo) -> Files:
    """Return the project's files, for a validator that reads one."""
    assert isinstance(info.context, Files), "validate with context=Files(project)"
    return info.context


def load_yaml(value: Any, kind: str, info: ValidationInfo) -> Any:
    """Return the contents of the file that `value` names, or `value` itself if it is no name."""
    if not isinstance(value, str):
        return value
    with blaming():
        return read_yaml(files_of(info).find(value, kind))


def bundled(default: Any) -> Any:
    """Return a field whose default names a file, which is loaded as if the user had named it."""
    return Field(default, validate_default=True)


def or_yaml_file(kind: str) -> BeforeValidator:
    """Let a field be a YAML file's path, or the name of one in `data/stimuli/<kind>/`."""
    return BeforeValidator(lambda value, info: load_yaml(value, kind, info))


def as_list(value: Any) -> list[Any]:
    """Return a key's value as a list, for a key that takes one entry or several."""
    return value if isinstance(value, list) else [value]


def _join_parts(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, str) or value is None:
        return value or ""
    texts = []
    for part in as_list(value):
        if isinstance(part, dict) and list(part) == ["file"]:
            with blaming():
                part = read_text(files_of(info).find(str(part["file"]))).strip()
        if not isinstance(part, str):
            raise ValueError(
                "should be text, {file: PATH} or a list of them. Quote text with ': '."
            )
        texts.append(part)
    return "\n\n".join(texts)


Prose = Annotated[str, BeforeValidator(_join_parts)]
"""Text, `{file: PATH}`, or a list of these, which become paragraphs."""


def or_records_file(
    kind: str, required: list[str], optional: list[str], aliases: Mapping[str, str] | None = None
) -> BeforeValidator:
    """Let a list of records be the path of a file that holds them."""

    def load(value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        with blaming():
            return read_records(files_of(info).find(value, kind), required, optional, aliases)

    return BeforeValidator(load)


@dataclass(frozen=True)
class FirstRead:
    """Marks a study's key that no stage before `stage` reads, so changing it spares those."""

    stage: str
