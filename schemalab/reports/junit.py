"""A run as JUnit XML: a suite for each variant and model, and a test for each case."""

import re
from collections import Counter
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from schemalab.model.run import Run
from schemalab.reports.failures import failure_entry
from schemalab.summary.cases import CaseResult, case_results
from schemalab.text.control_codes import inert

_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(run: Run) -> str:
    root = Element("testsuites", name=run.experiment.name)
    for (variant, model), results in groupby(case_results(run), lambda result: (result.variant, result.model)):
        label = f"{variant} on {model}" if len(run.manifest.models) > 1 else variant
        suite = SubElement(root, "testsuite", name=label, timestamp=run.manifest.time[:19])
        SubElement(SubElement(suite, "properties"), "property", name="model", value=model)
        seen: Counter[str] = Counter()
        for result in results:
            seen[result.name] += 1  # readers merge tests of one name
            name = result.name if seen[result.name] == 1 else f"{result.name} ({seen[result.name]})"
            seconds = sum(reply.seconds for trial in result.trials for reply in trial.replies)
            test = SubElement(suite, "testcase", classname=label, name=name, time=f"{seconds:.3f}")
            _add_outcome(test, result, run)
        _add_totals(suite)
    _add_totals(root)
    indent(root)
    text = _NOT_IN_XML.sub("\ufffd", inert(tostring(root, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def _add_outcome(test: Element, result: CaseResult, run: Run) -> None:
    if result.failures:
        verdict, entry = result.failures[0].verdict, failure_entry(result)
        failure = SubElement(test, "failure", type=verdict.outcome, message=verdict.reason)
        failure.text = "\n".join([entry.title, *entry.details])
    elif errors := [trial for trial in result.trials if trial.has_error]:
        failure_of_call = next((reply.failure for reply in errors[0].replies if reply.failure), None)
        SubElement(test, "error", message=failure_of_call.message if failure_of_call else errors[0].verdict.reason)
    elif len(result.trials) < run.manifest.repeats:
        SubElement(test, "error", message=f"It did not run. {run.stopped or ''}".strip())
    elif not any(trial.verdict.outcome == "pass" for trial in result.trials):
        SubElement(test, "skipped", message="The case does not say what it expects.")


def _add_totals(element: Element) -> None:
    for attribute, tag in _COUNTED.items():
        element.set(attribute, str(len(element.findall(f".//{tag}"))))
    element.set("time", f"{sum(float(test.attrib['time']) for test in element.iter('testcase')):.3f}")
