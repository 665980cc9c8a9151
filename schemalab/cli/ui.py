"""schemalab ui"""

import os
import socket
import subprocess
import sys
from pathlib import Path

import click

import schemalab
from schemalab import limits
from schemalab.cli.common import encoding_option, named_encoding
from schemalab.cli.opening import open_source
from schemalab.editing.source import OPEN_VARIABLE
from schemalab.errors import InputError
from schemalab.formats.link import is_link
from schemalab.paths import user_path
from schemalab.processes import child_environment
from schemalab.text.files import ENCODING_VARIABLE


@click.command("ui")
@click.argument("file", required=False)
@click.option("--port", type=click.IntRange(1, 65535), help="[8501, or the next free one]")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any other address exposes the app, in hosted mode."
)
@encoding_option
def command(file: str | None, port: int | None, host: str) -> None:
    """Open the app. It saves back to FILE, which may also be a link."""
    environment = child_environment()
    environment.pop(OPEN_VARIABLE, None)
    if file:
        open_source(file, limits.RUN_FILE_BYTES)  # a mistake is easier to read here than in a browser
        environment[OPEN_VARIABLE] = file if is_link(file) else str(user_path(file).resolve())
    if encoding := named_encoding():
        environment[ENCODING_VARIABLE] = encoding
    arguments = [sys.executable, "-P", "-m", "streamlit", "run", str(_app_file()), "--server.address", host]
    if port:
        _check_free(host, port)
        arguments += ["--server.port", str(port)]
    if sys.platform == "win32":  # it has no exec
        sys.exit(subprocess.call(arguments, env=environment))
    os.execve(sys.executable, arguments, environment)


def _app_file() -> Path:
    package = Path(schemalab.__file__).parent
    installed = package / "ui" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port.") from None
