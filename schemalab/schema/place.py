"""What a schema says about one place in a value, through references and combinators."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from schemalab.schema.keywords import choices_of, type_of
from schemalab.schema.walk import facets, listed, named, required_of, types_of
from schemalab.values import JsonObject


@dataclass(frozen=True)
class Place:
    """Every branch of a choice counts, so this describes a value and does not validate it."""

    root: Any
    facets: list[JsonObject]
    is_required: bool = False

    @classmethod
    def of(cls, root: Any, *nodes: Any, is_required: bool = False) -> "Place":
        return cls(root, [facet for node in nodes for facet in facets(root, node)], is_required)

    @cached_property
    def choices(self) -> list[Any]:
        return [choice for facet in self.facets for choice in choices_of(facet) or ()]

    @cached_property
    def types(self) -> set[str]:
        """Empty where the schema names none."""
        return {name for facet in self.facets for name in types_of(facet)} | set(map(type_of, self.choices))

    @property
    def allows_null(self) -> bool:
        return "null" in self.types or (self.root is not None and not self.types)

    @property
    def takes_text(self) -> bool:
        return "string" in self.types

    @property
    def takes_numbers(self) -> bool:
        return bool(self.types & {"number", "integer"})

    def values_of(self, keyword: str) -> list[Any]:
        return [facet[keyword] for facet in self.facets if keyword in facet]

    def member(self, name: str) -> "Place":
        nodes = [named(facet)[name] for facet in self.facets if name in named(facet)]
        if not nodes:  # a stranger's pattern is not run outside the sandbox, so each is taken to fit
            nodes = [node for facet in self.facets for node in named(facet, "patternProperties").values()]
            nodes += self.values_of("additionalProperties")
        return Place.of(self.root, *nodes, is_required=any(name in required_of(facet) for facet in self.facets))

    def item(self, index: int) -> "Place":
        return Place.of(self.root, *self._tuple_items[index]) if index < len(self._tuple_items) else self._other_items

    @cached_property
    def _tuple_items(self) -> list[list[Any]]:
        tuples = [listed(facet, "prefixItems") or listed(facet, "items") for facet in self.facets]
        longest = max(map(len, tuples), default=0)
        return [[nodes[index] for nodes in tuples if index < len(nodes)] for index in range(longest)]

    @cached_property
    def _other_items(self) -> "Place":
        return Place.of(self.root, *self.values_of("items"), *self.values_of("additionalItems"))
