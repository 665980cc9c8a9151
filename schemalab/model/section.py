"""The base of every section of an experiment file: immutable, checked, and with errors that say where."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from schemalab.errors import InputError, nearest
from schemalab.values import JsonObject, ValuePath, format_path, quote


class _LocatedError(ValueError):
    """Lets pydantic put the location of a section in front of the path inside it."""

    def __init__(self, message: str, path: ValuePath = ()) -> None:
        super().__init__(message)
        self.path = path


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def parse(cls, data: Any) -> Self:
        """Like model_validate, with an error that a user can act on."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _first_problem(error) from None

    def replace(self, **changes: Any) -> Self:
        """A copy with these fields changed. None removes a field."""
        kept = {name: getattr(self, name) for name in self.model_fields_set if name not in changes}
        return self.parse(kept | {name: value for name, value in changes.items() if value is not None})

    def to_data(self) -> JsonObject:
        return self.model_dump(exclude_unset=True)

    def verify(self) -> None:
        """Raise InputError for what the field types cannot rule out."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = cls.__pydantic_fields__
        for key in data:
            if key not in known:
                meant = nearest(key, known, cutoff=0)
                raise _LocatedError(f"Unknown key '{key}'. The nearest known one is '{meant}'.", (key,))
        # A key left blank counts as left out, but a result may really be null.
        return {key: value for key, value in data.items() if value is not None or key == "result"}

    @model_validator(mode="after")
    def _checked(self) -> Self:
        try:
            self.verify()
        except InputError as error:
            raise _LocatedError(error.message, error.path) from None
        return self


def _first_problem(error: ValidationError) -> InputError:
    problem = error.errors()[0]
    cause = problem.get("ctx", {}).get("error")
    if isinstance(cause, _LocatedError):
        return InputError(str(cause), path=(*problem["loc"], *cause.path))
    where = format_path(problem["loc"]) or "The document"
    if problem["type"] == "missing":
        return InputError(f"{where} is missing. Add it.", path=problem["loc"])
    wanted = "should be a mapping" if problem["type"] == "model_type" else problem["msg"].removeprefix("Input ")
    return InputError(f"{where} is {quote(problem['input'], 40)}: {wanted}.", path=problem["loc"])
