"""One variant on one model: asks through the reply cache, and grades."""

from collections.abc import Sequence
from functools import cached_property

from schemalab.errors import did_you_mean
from schemalab.grading.grader import grade
from schemalab.lint import blockers
from schemalab.model.expectation import Alternatives
from schemalab.model.experiment import TOOL_CHOICES, Offer
from schemalab.model.message import Message
from schemalab.model.note import Note
from schemalab.model.reply import Reply, failed
from schemalab.model.run import TOOLS_ELSEWHERE, ArmRecord
from schemalab.model.verdict import Verdict
from schemalab.providers.building import build_request
from schemalab.providers.connection import Connection
from schemalab.providers.ollama_schema import lost_parts, matters
from schemalab.providers.request import Request
from schemalab.providers.support import ignored_settings
from schemalab.providers.unusable_output import was_guessed_from_error
from schemalab.runner.progress import Progress
from schemalab.schema.walk import format_schema_path
from schemalab.storage.replies import ReplyCache
from schemalab.values import fingerprint, listing

GO_STRUCTS_NOTE = Note(
    "go_structs",
    "This model's template prints tools as Go structs, not JSON, so the model never saw the schema's key names. "
    "Use {{ json . }} in the template.",
)
_UNKNOWN_IDENTITY_NOTE = Note(
    "unknown_identity", "The server did not say which weights this model has, so no reply was reused or stored."
)


class Arm:
    def __init__(
        self, connection: Connection, offer: Offer, cache: ReplyCache | None = None, reuse: bool = True
    ) -> None:
        self.connection, self.offer, self.reuse = connection, offer, reuse
        self.cache = cache if cache and connection.identity is not None else None
        self.endpoint = connection.endpoint
        self.request = build_request(offer, self.endpoint)
        self.profile = self.endpoint.profile
        self._losses: dict[str, Note | None] = {}

    @cached_property
    def refusal(self) -> str | None:
        """Why this variant cannot be sent at all."""
        if errors := blockers(self.offer, self.profile.ruleset):
            return f"Nothing was sent: {errors[0].message}"
        choice = self.request.settings.get("tool_choice", "auto")
        if choice not in TOOL_CHOICES and choice not in self.offer.by_name:
            hint = did_you_mean(choice, [*TOOL_CHOICES, *self.offer.by_name])
            return f"Nothing was sent: tool_choice names '{choice}', which {self.offer.name} does not offer.{hint}"
        return None

    @cached_property
    def notes(self) -> list[Note]:
        notes = ignored_settings(self.offer, self.endpoint)
        return [*notes, GO_STRUCTS_NOTE] if self.connection.engine.prints_go_structs(self.request) else notes

    def record(self) -> ArmRecord:
        return ArmRecord(
            variant=self.offer.name,
            model=self.endpoint.label,
            identity=self.connection.identity or "",
            profile=self.profile.name,
            tool_versions={tool.name: tool.version for tool in self.offer.tools},
            settings=self.request.settings,
            constrained=self.connection.constrains(self.request),
            notes=[*self.notes, *([_UNKNOWN_IDENTITY_NOTE] if self.connection.identity is None else [])],
            sent_tools=self.connection.adapter.body(self.request).get("tools", []),
        )

    def has_stored(self, messages: Sequence[Message], repeat: int) -> bool:
        return self._stored(self._key(self.request.asking(messages, repeat), repeat)) is not None

    def ask(self, messages: Sequence[Message], repeat: int, progress: Progress) -> tuple[Reply, bool]:
        """The reply, and whether it was reused."""
        if self.refusal:
            return failed("rejected", self.refusal), False
        request = self.request.asking(messages, repeat)
        key = self._key(request, repeat) if self.cache else ""
        if stored := self._stored(key):
            return self.connection.brought_up_to_date(request, stored), True
        if not self.connection.engine.is_ready():
            activity = progress.activity
            self.connection.engine.prepare(progress.report)
            progress.report(activity)
        progress.raise_if_stopped()
        with progress.call(self.offer.name, self.endpoint.label) as caller:
            reply = self.connection.send(request, caller)
        if "tools" in reply.request:
            reply = reply.changed(request=reply.request | {"tools": TOOLS_ELSEWHERE})
        if self.cache and not reply.failure and reply.stop_reason != "model_context_window_exceeded":
            self.cache.put(key, reply)
        return reply, False

    def judge(self, reply: Reply, expected: Alternatives | None, graded_as: Offer | None = None) -> Verdict:
        verdict = grade(reply, graded_as or self.offer, expected)
        if verdict.outcome == "error" or not (self.notes or reply.adjusted or self.profile.drops_keywords):
            return verdict
        touched = dict.fromkeys([*(call.name for call in verdict.calls), *(verdict.expected or ())])
        losses = filter(None, map(self._loss_note, touched)) if self.profile.drops_keywords else ()
        return verdict.model_copy(update={"notes": [*verdict.notes, *losses, *self.notes, *reply.adjustment_notes]})

    def _stored(self, key: str) -> Reply | None:
        stored = self.cache.get(key) if self.cache and self.reuse else None
        return None if stored is None or was_guessed_from_error(stored) else stored

    def _loss_note(self, name: str) -> Note | None:
        if name not in self._losses:
            schema = getattr(self.offer.by_name.get(name), "schema", None)
            lost = [format_schema_path(path) for path in lost_parts(schema) if matters(path, schema)]
            text = f"{self.profile.title} dropped {listing(lost)} from {name}, so the model never saw it."
            self._losses[name] = Note("keywords_dropped", text) if lost else None
        return self._losses[name]

    @cached_property
    def _toolset_key(self) -> str:
        endpoint = self.endpoint
        return fingerprint(
            [endpoint.provider.name, endpoint.name, endpoint.base_url, self.connection.identity, self.request.tools]
        )

    def _key(self, request: Request, repeat: int) -> str:
        """Covers the whole request. The tools, which are most of it, are hashed only once."""
        rest = self.connection.adapter.body(request) | {"tools": None}
        return fingerprint([self._toolset_key, rest, repeat])
