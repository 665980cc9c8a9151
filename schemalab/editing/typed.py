"""What has been typed: kept as it is, also while it does not parse."""

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from schemalab.editing.tool_edits import RemovedTool
from schemalab.errors import InputError, LabError
from schemalab.model.experiment import Experiment
from schemalab.model.record import Record


class Editor(NamedTuple):
    """A place where text is typed."""

    kind: Literal["variant", "tool", "rules", "examples", "cases"]
    variant: str = ""
    position: int = 0
    """Of the tool, for an editor on the Tools page."""

    @property
    def is_for_one_tool(self) -> bool:
        return self.kind not in ("variant", "cases")

    def __str__(self) -> str:
        return {
            "variant": f"The tools of {self.variant} (Playground)",
            "tool": f"Tool {self.position + 1} of {self.variant} (Tools page)",
            "rules": f"The rules of tool {self.position + 1} of {self.variant} (Tools page)",
            "examples": f"The examples of tool {self.position + 1} of {self.variant} (Tools page)",
            "cases": "The table on the Cases page",
        }[self.kind]


CASE_TABLE = Editor("cases")


class Unparsed(Record, frozen=True):
    editor: Editor
    message: str
    line: int | None = None
    content: Any = None
    """The text or rows. A variant's text is in `TypedText.texts`, whether or not it parses."""

    @property
    def error(self) -> InputError:
        return InputError(self.message, line=self.line)


class TypedText(BaseModel):
    texts: dict[str, str] = {}
    """By variant: its tools as typed. One that has not been typed in has none."""
    unparsed: list[Unparsed] = []
    removed_tools: dict[str, dict[str, RemovedTool]] = {}
    """By variant and tool."""

    def problem(self, editor: Editor) -> Unparsed | None:
        return next((each for each in self.unparsed if each.editor == editor), None)

    def problems_of(self, variant: str) -> list[Unparsed]:
        return [each for each in self.unparsed if each.editor.variant == variant]

    def problems_with_tools(self, variant: str) -> list[Unparsed]:
        """They go by a tool's position, so the list of tools must not change under them."""
        return [each for each in self.problems_of(variant) if each.editor.is_for_one_tool]

    def set_problem(self, editor: Editor, error: InputError, content: Any = None) -> None:
        self.clear_problem(editor)
        self.unparsed.append(Unparsed(editor=editor, message=error.message, line=error.line, content=content))

    def clear_problem(self, editor: Editor) -> None:
        self.unparsed = [each for each in self.unparsed if each.editor != editor]

    def require_parsed(self, variant: str | None = None) -> None:
        """Using the last version that parsed would pass off old tools as the new ones."""
        for problem in self.unparsed if variant is None else self.problems_of(variant):
            line = f", line {problem.line}" if problem.line else ""
            raise LabError(f"{problem.editor}{line}: {problem.message} Fix that first.")

    def copy_variant(self, source: str, name: str) -> None:
        if source in self.texts:
            self.texts[name] = self.texts[source]
        self.removed_tools[name] = self.removed_tools.get(source, {})
        for problem in self.problems_of(source):
            self.set_problem(problem.editor._replace(variant=name), problem.error, problem.content)

    def keep_only(self, experiment: Experiment) -> None:
        """Text for a variant or tool that is gone has no editor in which it could ever be fixed."""
        sizes = {name: len(variant.registered) for name, variant in experiment.variants.items()}

        def exists(editor: Editor) -> bool:
            if editor.is_for_one_tool:
                return editor.position < sizes.get(editor.variant, 0)
            return editor == CASE_TABLE or editor.variant in sizes

        self.texts = {name: text for name, text in self.texts.items() if name in sizes}
        self.removed_tools = {name: tools for name, tools in self.removed_tools.items() if tools and name in sizes}
        self.unparsed = [each for each in self.unparsed if exists(each.editor)]
