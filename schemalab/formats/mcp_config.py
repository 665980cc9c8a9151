"""A client's list of MCP servers, such as claude_desktop_config.json or .mcp.json. Nothing in it is run."""

import shlex
from dataclasses import dataclass
from typing import Any

from schemalab.text.control_codes import inert_json
from schemalab.values import JsonObject, listing, to_json


@dataclass(frozen=True)
class ConfiguredServer:
    name: str
    command: str
    """The shell command that imports its tools. Empty if the entry does not say how to reach it."""
    remark: str = ""

    def __str__(self) -> str:
        # A line break in a name would end the comment, and the rest would run when it is pasted.
        comment = " ".join(f"{inert_json(to_json(self.name))}{self.remark and ':'} {self.remark}".split())
        return f"# {comment}\n{self.command}".strip()


def configured_servers(data: Any) -> list[ConfiguredServer]:
    """Empty if this is no such list."""
    if not isinstance(data, dict):
        return []
    if isinstance(data.get("mcp"), dict):  # VS Code's settings
        data = data["mcp"]
    servers = data.get("mcpServers") or data.get("servers")
    if not isinstance(servers, dict) or "tools" in data:
        return []
    return [_server(name, entry if isinstance(entry, dict) else {}) for name, entry in servers.items()]


def _server(name: str, entry: JsonObject) -> ConfiguredServer:
    """The values of variables and headers are keys, so they are left out."""

    def names_in(key: str) -> list[str]:
        return list(entry[key]) if isinstance(entry.get(key), dict) else []

    program = str(entry.get("command") or "").strip()
    if url := entry.get("url") or entry.get("serverUrl") or entry.get("httpUrl"):
        words = [
            str(url).strip(),
            *(word for header in names_in("headers") for word in ("--header", f"{header}: VALUE")),
        ]
        remark = "put each header's value in place of VALUE" if names_in("headers") else ""
    elif program and isinstance(arguments := entry.get("args") or [], list):
        words = ["--", program, *map(str, arguments)]
        steps = [f"set {listing(names_in('env'), 100)}"] if names_in("env") else []
        steps += [f"change to {entry['cwd']}"] if entry.get("cwd") else []
        remark = f"first {' and '.join(steps)}" if steps else ""
    else:
        return ConfiguredServer(name, "", "it has neither a url nor a command with a list of args")
    if not all(word.isprintable() for word in words):
        return ConfiguredServer(name, "", "its command holds a line break or a control code, so copy it from the file")
    return ConfiguredServer(name, shlex.join(["schemalab", "import", *words]), remark)
