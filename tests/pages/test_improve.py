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


def test_changes_stay_declined_and_go_only_into_their_own_experiment(lab):
    lab.go("improve", "Improve").press("Improve").until("Confirmed improvement")
    lab = lab.set("checkbox", "Accept", False).reloaded().go("improve", "Improve")
    assert lab.widget("checkbox", "Accept").value is False
    lab.set("checkbox", "Accept", True).go("examples").press("Open in the Playground").go("history")
    assert "which is not open" in lab.text
    lab.press("Open that experiment").press("Accept as a new variant")
    experiment = lab.workspace.experiment
    assert (list(experiment.variants), len(experiment.cases)) == (["bad", "good", "bad improved"], 16)
