from hypothesis import given
from hypothesis import strategies as st

from schemalab.editing.mcp_sync import McpSource, merge_tools, storable_url
from schemalab.model.dialects import read_tools


def tool(name="t", description="Theirs.", **properties):
    return {"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}}


def merged(last, mine, theirs, take=(), **source):
    source = McpSource(url="http://localhost/mcp", tools=last, **source) if last is not None else None
    return merge_tools(source, read_tools(mine).tools, read_tools(theirs).tools, take)


catalogues = st.dictionaries(st.sampled_from("abc"), st.sampled_from(["One.", "Two."])).map(
    lambda described: [tool(name, description) for name, description in sorted(described.items())]
)


@given(catalogues, catalogues)
def test_when_only_one_side_has_changed_it_wins_without_a_question(last, changed):
    for result in (merged(last, changed, last), merged(last, last, changed)):
        assert (sorted(result.tools, key=lambda each: each["name"]), result.conflicts) == (changed, [])


def test_changes_to_different_parts_are_both_kept():
    result = merged([tool()], [tool(description="Mine.")], [tool(city={"type": "string"})])
    assert (result.tools, result.conflicts) == ([tool(description="Mine.", city={"type": "string"})], [])


def test_a_part_that_both_changed_is_asked_about():
    sides = ([tool()], [tool(description="Mine.")], [tool(description="New.")])
    (conflict,) = merged(*sides).conflicts
    assert (conflict.mine, conflict.theirs, merged(*sides).tools) == ("Mine.", "New.", sides[1])
    assert merged(*sides, [conflict.path]).tools == sides[2]


def test_with_no_record_of_the_server_nothing_is_overwritten():
    result = merged(None, [tool(description="Mine.")], [tool(), tool("new")])
    assert (result.tools, len(result.conflicts)) == ([tool(description="Mine."), tool("new")], 1)


def test_a_tool_renamed_here_still_gets_the_servers_changes():
    result = merged([tool()], [tool("mine")], [tool(description="New.")], local_names={"t": "mine"})
    assert result.tools == [tool("mine", "New.")]


def test_a_key_in_the_address_is_not_kept():
    assert storable_url("https://me:secret@example.com/mcp?key=secret") == "https://example.com/mcp"
