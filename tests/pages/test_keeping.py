from schemalab import examples
from schemalab.storage import Storage, user_database
from tests.support.lab import Lab


def test_a_link_never_overwrites_work(lab, scripted_ollama):
    lab.type("good", "- name: mine")
    lab.at.query_params["example"] = "names"
    assert lab.run().workspace.experiment.title == examples.example("names").title
    assert lab.press("Open").press("Open", 1).workspace.text("good") == "- name: mine"
    assert scripted_ollama.bodies == []


def test_a_reload_keeps_the_model_and_the_run_form(lab, scripted_ollama):
    scripted_ollama.routes["/api/tags"]["models"].append({"name": "second"})
    lab.press("Look again").set("selectbox", "Installed", "second")
    lab.go("compare").set("number_input", "Repeats", 2).press("Run").until("14 fixed")
    reloaded = lab.reloaded().go("compare")
    assert reloaded.widget("multiselect", "Models").value == ["ollama/second"]
    assert "0 model calls (64 of 64" in reloaded.text


def test_a_damaged_link_says_so_and_the_app_still_opens():
    assert "cut off or damaged" in (text := Lab(x="1.eNrNW").text)
    assert "Recorded" in text


def test_history_restores_compares_and_deletes(lab):
    lab.go("compare").press("Run").until("14 fixed")
    lab.go("playground").type("bad", lab.workspace.text("good")).go("compare").press("Run").until("0 fixed, 0 broken")
    assert "14 fixed, 0 broken" in lab.go("history").set("selectbox", "The other run", 0).text
    assert "Convert 15 C wrong_tool pass" in lab.text
    assert "description: Vague. description: Converts a temperature." in lab.text
    lab.press("Delete").press("Restore its schemas")
    assert "Vague." in lab.workspace.text("bad")
    assert len(Storage(user_database()).history.entries()) == 1
    assert len(lab.go("history").press("Undo the deletion").at.dataframe[0].value) == 2


def test_a_damaged_database_is_reported_and_left_alone():
    user_database().parent.mkdir()
    user_database().write_bytes(b"damaged" * 100)
    assert "is damaged" in Lab().text
    assert user_database().read_bytes() == b"damaged" * 100


def test_a_link_carries_the_typed_prompt(lab):
    link = lab.set("text_area", "Prompt", "My own words").go("share").at.code[0].value
    lab.go("playground").set("text_area", "Prompt", "Others")
    assert Lab(x=link.partition("?x=")[2]).widget("text_area", "Prompt").value == "My own words"


def test_an_import_that_was_never_edited_stays_in_the_list_once(lab):
    lab.press("Bring your tools").set("text_area", "Tools", "name: mine").press("Start a new experiment")
    assert (
        lab.reloaded().reloaded().press("Open").press(examples.example("names").title).press("Open").text.count("mine")
        == 1
    )
