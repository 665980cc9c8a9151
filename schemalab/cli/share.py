"""schemalab share"""

import click

from schemalab import limits
from schemalab.cli.common import encoding_option, show
from schemalab.cli.opening import open_source, operation_option, require_operations_used
from schemalab.errors import InputError
from schemalab.formats.link import DEFAULT_APP, OutcomesTooLongError, make_link
from schemalab.providers.endpoint import checked_url


@click.command("share")
@click.argument("file")
@click.option("--app", default=DEFAULT_APP, show_default=True, metavar="URL", help="The installation that it names.")
@click.option("--no-outcomes", is_flag=True, help="Of a run file, share only the experiment.")
@operation_option
@encoding_option
def command(file: str, app: str, no_outcomes: bool) -> None:
    """Print a link that carries an experiment. For a run file, it carries the outcomes too."""
    opened = open_source(file, limits.RUN_FILE_BYTES)
    require_operations_used()
    run = None if no_outcomes else opened.run
    try:
        show(make_link(opened.experiment, run, "compare" if run else "", checked_url(app)))
    except OutcomesTooLongError as error:
        raise InputError(f"{error} --no-outcomes does that.") from None
