"""schemalab cases"""

import click

from schemalab import limits
from schemalab.cli.common import encoding_option, input_bytes, show_json_text, tell, text_in
from schemalab.editing import starting
from schemalab.errors import InputError
from schemalab.formats.case_files import ImportedCases, read_cases, read_workbook_cases
from schemalab.formats.logs import Log, check_size_of_cases, read_log, setup_for
from schemalab.formats.workbook import is_workbook
from schemalab.model.experiment import experiment_data
from schemalab.text.files import check_size
from schemalab.values import to_json


@click.command("cases")
@click.argument("file")
@click.option("--expect-logged", is_flag=True, help="Mark each logged reply right, so that its case expects it.")
@click.option("--experiment", is_flag=True, help="Print an experiment, with the log's tools and system prompt.")
@encoding_option
def command(file: str, expect_logged: bool, experiment: bool) -> None:
    """Print a JSON list of cases from a table, a request or a log."""
    data = input_bytes(file, limits.LOG_BYTES)
    text = None if is_workbook(data) else text_in(data, file)
    log = read_log(text) if text else None
    if log:
        imported = _from_log(log, expect_logged)
    elif expect_logged or experiment:
        raise InputError(f"{file} is no request or log. Leave out --expect-logged and --experiment.")
    else:
        check_size(len(data))
        imported = read_workbook_cases(data) if text is None else read_cases(text)
    setup = setup_for(log.turns) if log and experiment else None
    for note in imported.notes + (setup.toolset.notes if setup else []):
        tell(f"Note: {note}")
    if setup:
        whole = starting.around(setup.toolset.tools).replace(system=setup.system or None, cases=imported.cases)
        show_json_text(to_json(experiment_data(whole), indent=2))
    else:
        show_json_text("[\n" + ",\n".join(f"  {to_json(case.to_data())}" for case in imported.cases) + "\n]")


def _from_log(log: Log, expect_logged: bool) -> ImportedCases:
    check_size_of_cases(log.turns)
    if expect_logged:
        cases = [turn.marked_right() if turn.can_be_right else turn.case for turn in log.turns]
    else:  # turns that differ only in the reply are one case
        cases = [turn.case for turn in {turn.past: turn for turn in log.turns}.values()]
    return ImportedCases(cases, log.notes)
