"""A scripted writer of drafted cases."""

import re
from itertools import count

from tests.support.model_server import Say, prompt_of

_numbers = count()


def obedient_writer(body):
    """Says the action and its details back, as a request."""
    brief = prompt_of(body)
    if not (tasks := re.findall(r"Action: (.*)\nDetails: (.*)", brief)):
        return Say("Maple" if "What is a typical" in brief else f"Who was king number {next(_numbers)}?")
    action, details = tasks[-1]
    return Say(f"Request: Please {action}, with {details}.")
