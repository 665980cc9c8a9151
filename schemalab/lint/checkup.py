"""The few things to know first about a set of tools."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from schemalab.lint.finding import SEVERITIES, Finding, Severity
from schemalab.lint.linter import refusals
from schemalab.lint.pairs import Pair, likeliest_pairs
from schemalab.model.experiment import Offer
from schemalab.model.tool import Tool
from schemalab.providers.profiles import Ruleset
from schemalab.providers.tokens import estimate_tool_tokens
from schemalab.values import listing, plural

PROVIDERS: dict[Ruleset, str] = {"anthropic": "Claude", "openai": "OpenAI", "gemini": "Gemini", "ollama": "Ollama"}
_TOOLS_TO_FIX = 5
_TOOLS_NAMED = 5
_COSTLIEST = 3
_WEIGHTS = {"error": 100, "warning": 1}


@dataclass(frozen=True)
class RuleGroup:
    rule: str
    severity: Severity
    findings: list[Finding]

    @property
    def tools(self) -> list[str]:
        return list(dict.fromkeys(finding.tool for finding in self.findings))

    @property
    def fixable(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fix]

    @property
    def extent(self) -> str:
        places, tools = len(self.findings), len(self.tools)
        return plural(tools, "tool") if places == tools else f"{places:,} places in {plural(tools, 'tool')}"


@dataclass(frozen=True)
class ToolToFix:
    name: str
    reasons: list[str]
    """The weightiest first."""

    def why(self, most: int) -> str:
        more = [f"{len(self.reasons) - most} more"] if len(self.reasons) > most else []
        return "; ".join([*self.reasons[:most], *more])


@dataclass(frozen=True)
class Checkup:
    """Of the exposed tools."""

    pairs: list[Pair]
    to_fix: list[ToolToFix]
    refused: dict[str, list[RuleGroup]]
    """By provider. An error is certain, and a warning second-hand."""
    tokens: dict[str, int]

    @property
    def cost_sentence(self) -> str:
        costliest = Counter(self.tokens).most_common(_COSTLIEST)
        total = f"About {sum(self.tokens.values()):,} tokens in every request, for {plural(len(self.tokens), 'tool')}."
        most = listing(f"{name} ({tokens:,})" for name, tokens in costliest)
        return f"{total} The costliest are {most}." if len(self.tokens) > _COSTLIEST else total

    @property
    def refusal_sentences(self) -> list[str]:
        sentences = []
        for provider, refused in self.refused.items():
            for severity, verb in (("error", "refuses"), ("warning", "is reported to refuse")):
                if groups := [group for group in refused if group.severity == severity]:
                    tools = list(dict.fromkeys(tool for group in groups for tool in group.tools))
                    some = f"{len(tools):,} tools, such as {listing(tools[:2])}"
                    which = listing(tools) if len(tools) <= _TOOLS_NAMED else some
                    sentences.append(f"{provider} {verb} {which} ({', '.join(group.rule for group in groups)}).")
        content = [provider for provider, refused in self.refused.items() if not refused]
        return sentences + (
            [f"Nothing is known that {listing(content, last_word='or')} would refuse."] if content else []
        )


def check_up(offer: Offer, findings: list[Finding]) -> Checkup:
    pairs = likeliest_pairs(offer.tools)
    return Checkup(
        pairs,
        _to_fix([finding for finding in findings if finding.tool in offer.by_name], pairs),
        {title: by_rule(refusals(offer, ruleset)) for ruleset, title in PROVIDERS.items()},
        {tool.name: tokens_of(tool) for tool in offer.tools},
    )


def tokens_of(tool: Tool) -> int:
    return estimate_tool_tokens(replace(tool, extras={}).entry())


def by_rule(findings: Iterable[Finding]) -> list[RuleGroup]:
    """The gravest first, and then the commonest. A rule's notes stand apart from its warnings."""
    grouped: dict[tuple[str, Severity], list[Finding]] = defaultdict(list)
    for finding in findings:
        grouped[finding.rule, finding.severity].append(finding)
    groups = [RuleGroup(rule, severity, found) for (rule, severity), found in grouped.items()]
    return sorted(groups, key=lambda group: (SEVERITIES.index(group.severity), -len(group.findings)))


def _to_fix(findings: list[Finding], pairs: list[Pair]) -> list[ToolToFix]:
    """Errors weigh most. A rule's further findings add ever less, or the largest tools would always lead."""
    counts = Counter(
        (finding.tool, finding.severity, finding.rule) for finding in findings if finding.severity in _WEIGHTS
    )
    reasons: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for (tool, severity, rule), count in counts.items():
        reasons[tool].append((_WEIGHTS[severity] * (2 - 1 / count), rule if count == 1 else f"{rule} ({count})"))
    alike: dict[str, dict[str, float]] = defaultdict(dict)
    for pair in pairs:
        alike[pair.a][pair.b] = alike[pair.b][pair.a] = 2 * pair.score**2
    for tool, others in alike.items():
        reasons[tool].append((sum(others.values()), f"reads like {listing(others, 2)}"))
    ranked = sorted(reasons, key=lambda tool: -sum(weight for weight, _ in reasons[tool]))
    return [
        ToolToFix(tool, [reason for _, reason in sorted(reasons[tool], key=lambda each: -each[0])])
        for tool in ranked[:_TOOLS_TO_FIX]
    ]
