"""An experiment with a script tag, a Markdown image and a formula in every field."""

from tests.support.model_server import Say, prompt_of, tools_of


def hostile_data(outside):
    def text(tag):
        html = f"<script>window.hacked=1</script><img src={outside}/h onerror=window.hacked=1>"
        return f"=1+1 {tag} {html} ![x]({outside}/m)"

    schema = {
        "type": "object",
        "properties": {text("p"): {"type": "string", "description": text("d"), "enum": [text("e")], "maxLength": 3}},
    }
    tool = {"name": text("tool"), "description": text("about"), "input_schema": schema}
    expect = [{"tool": tool["name"], "args": {text("p"): text("value")}}]
    return {
        "title": text("title"),
        "notes": text("notes"),
        "try_next": [text("next")],
        "system": text("system"),
        "variants": {
            text("one"): {"tools": [tool], "system": text("own")},
            text("two"): {"tools": [tool | {"description": text("x")}]},
        },
        "cases": [
            {"prompt": text(f"prompt {n}"), "id": text(n), "tags": [text("tag")], "expect": expect} for n in range(2)
        ],
        "runtime": {tool["name"]: {"namespace": text("space"), "results": [{"result": text("result")}]}},
    }


def hostile_script(body):
    echo = prompt_of(body)
    return Say(echo, [(name, {echo: echo}) for name in tools_of(body)], thinking=echo, finish=echo)
