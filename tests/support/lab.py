"""The app under AppTest. What needs a real browser is in tests/journeys."""

import html
import re
import time

from streamlit.testing.v1 import AppTest

from schemalab.formats.link import make_link
from tests.support.browser import ROOT


class Lab:
    def __init__(self, experiment=None, run=None, **query):
        self.at = AppTest.from_file(ROOT / "tests/support/app_entry.py", default_timeout=60)
        self.at.query_params.update({"x": make_link(experiment, run).partition("?x=")[2]} if experiment else query)
        self.tabs = {}
        self.run()

    def run(self):
        for key, label in self.tabs.items():
            self.at.session_state[key] = label
        self.at.run()
        assert not self.at.exception
        return self

    @property
    def workspace(self):
        return self.at.session_state["tab"].editing.draft.workspace

    @property
    def text(self):
        bodies = [element.proto.body for element in self.at.get("html") if not element.proto.body.startswith("<s")]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", " ".join(bodies))).split())

    def widget(self, kind, label, position=0):
        return [each for each in self.at.get(kind) if each.label == label][position]

    def press(self, label, position=0):
        self.widget("button", label, position).click()
        return self.run()

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def submit(self, kind, label, value, button):
        """For a form, whose fields count only with its button."""
        self.widget(kind, label).set_value(value)
        return self.press(button)

    def go(self, page, tab=None):
        self.at.switch_page(ROOT / "pages" / f"{page}.py")
        self.tabs = {f"{page}-tab": tab} if tab else {}
        return self.run()

    def reloaded(self):
        return Lab(w=self.at.session_state["tab"].editing.draft.id)

    def menu(self, label, action, position=0):
        self.widget("menu_button", label, position).click(action)
        return self.run()

    def open(self, key):
        self.tabs[key] = True
        return self.run()

    def type(self, variant, text):
        self.at.session_state[f"editor-variant-{variant}-{self.workspace.generation}"] = text
        return self.run()

    def until(self, words):
        deadline = time.monotonic() + 30
        while words not in self.text or any(button.label == "Stop" for button in self.at.button):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.05)
            self.run()
        return self
