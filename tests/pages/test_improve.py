from tests.support.writers import obedient_writer


def test_diagnose_ablate_improve_and_accept(lab):
    lab.go("compare").press("Run").until("14 fixed")
    assert "other is chosen where convert is expected (14 cases)" in lab.go("improve").text
    lab.go("improve", "Ablate").press("Ablate").until("Hurts: convert: description.")
    lab.go("improve", "Improve").press("Improve").until("Confirmed improvement").press("Accept as a new variant")
    assert list(lab.workspace.experiment.variants) == ["bad", "good", "bad improved"]
    assert "This is now the variant" in lab.text
    assert "exploratory" not in lab.text
    lab.set("selectbox", "Check it on another model", "builtin").press("Set up that comparison")
    assert [lab.widget("multiselect", name).value for name in ("Variants", "Models")] == [
        ["bad", "bad improved"],
        ["builtin"],
    ]
    assert "Hurts: convert" in lab.reloaded().go("improve", "Ablate").text
    assert list(lab.go("history").at.dataframe[0].value["What"]) == ["Search", "Ablation", "Run"]


def test_drafts_count_only_once_accepted(lab, scripted_ollama):
    scripted_ollama.script = obedient_writer
    lab.go("cases").set("selectbox", "For the tools of", "good")
    lab.set("multiselect", "Tools", ["convert"]).press("Draft").until("drafts, model-labelled")
    first = {row["prompt"] for row in lab.workspace.selection.drafted_cases}
    lab.press("Discard").set("multiselect", "Tools", ["convert"]).press("Draft").until("drafts, model-labelled")
    second = {row["prompt"] for row in lab.workspace.selection.drafted_cases}
    assert (first & second, len(lab.workspace.experiment.cases)) == (set(), 16)
    accepted = lab.reloaded().go("cases").press(f"Accept {len(second)} cases")
    assert {case.prompt for case in accepted.workspace.experiment.cases[16:]} == second
