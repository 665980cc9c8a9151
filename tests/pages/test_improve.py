from tests.support.model_server import Say, call, tools_of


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
    numbers = iter(range(100, 200))
    scripted_ollama.script = lambda body: call(*tools_of(body)) if tools_of(body) else Say(f"Do {next(numbers)}")
    lab.go("cases").press("Draft").until("5 drafts, model-labelled")
    assert len(lab.workspace.experiment.cases) == 16
    assert len(lab.reloaded().go("cases").press("Accept 5 cases").workspace.experiment.cases) == 21
