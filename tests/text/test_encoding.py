import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from schemalab.text.encoding import decoded
from tests.support.samples import cli

ENGLISH = "A plain English prompt,get_weather\n" * 200


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "北京天气怎么样"),
        ("cp949", "서울 날씨 어때요"),
        ("cp1250", "Jaké je počasí v Plzni?"),
        ("cp1252", "Köln"),
    ],
)
def test_one_foreign_line_decides_and_is_shown(encoding, words):
    result = decoded(f"{ENGLISH}{words}\n".encode(encoding))
    assert (result.text, result.is_unicode) == (f"{ENGLISH}{words}\n", False)
    assert result.notice.endswith(f"Line 201 reads: {words}")


@given(st.text(st.characters(exclude_categories=("Cc", "Cs")) | st.just("\n")), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_a_guess(text, encoding):
    result = decoded(f"a{text}".encode(encoding), "cp1250")
    assert (result.text, result.is_unicode) == (f"a{text}", True)


def test_a_command_announces_its_guess_and_takes_another(tmp_path):
    path = tmp_path / "tools.yaml"
    path.write_bytes("name: find\ndescription: Météo à Paris\n".encode("mac_roman"))
    assert "not Unicode" in cli("convert", path, "--to", "mcp").stderr
    named = cli("convert", path, "--to", "mcp", "--encoding", "mac-roman")
    assert (json.loads(named.stdout)[0]["description"], named.stderr) == ("Météo à Paris", "")


@pytest.mark.parametrize("command", ["ui", "run", "lint", "convert", "diff", "share", "report", "ablate", "improve"])
def test_every_command_that_reads_a_file_checks_the_encoding(command):
    assert "no encoding 'hex'" in cli(command, "--encoding", "hex", "file").stderr


def test_the_app_lets_the_user_choose_another():
    def page():
        import streamlit as st

        from components.shared import uploads

        st.session_state["text"] = uploads.as_text("Réserve une table".encode("cp1252"), "file", confirm=True)

    app = AppTest.from_function(page, default_timeout=30).run()
    assert app.session_state["text"] is None
    app.selectbox[0].set_value("cp1251").run().button[0].click().run()
    assert app.session_state["text"] == "Rйserve une table"
