"""schemalab share"""

import click

from schemalab import limits
from schemalab.cli.common import encoding_option, show
from schemalab.cli.opening import open_source
from schemalab.formats.link import DEFAULT_APP, make_link
from schemalab.providers.endpoint import checked_url


@click.command("share")
@click.argument("file")
@click.option("--app", default=DEFAULT_APP, show_default=True, metavar="URL", help="The installation that it names.")
@encoding_option
def command(file: str, app: str) -> None:
    """Print a link that carries an experiment. For a run file, it carries the outcomes too."""
    opened = open_source(file, limits.RUN_FILE_BYTES)
    show(make_link(opened.experiment, opened.run, "compare" if opened.run else "", checked_url(app)))
