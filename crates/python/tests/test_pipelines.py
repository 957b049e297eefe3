"""Whole studies, from Python and from the installed command."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import diathesis
import pytest
from conftest import COMMAND, QUICK, command

FLAGS = [f"--set={key}={value}" for key, value in QUICK.items()]


def same_csv(table, *arguments):
    table.write("python.csv")
    return Path("python.csv").read_text() == command(*arguments)


def test_a_study_from_start_to_end():
    first = diathesis.run_experiment(set=QUICK)
    assert set(diathesis.status(set=QUICK).values()) == {"up to date"}
    # The command finds Python's work in the store.
    assert first.summary in command("run-experiment", *FLAGS)
    assert "accuracy" in first.tables
    assert same_csv(
        first.table("accuracy"), "inspect", "model-verbs", "--table=accuracy"
    )
    assert first.table("accuracy").provenance()["options"]["run"] == first.id
    assert first.report.html == Path("runs/sample/report.html").read_text()

    rows = diathesis.inspect("extract", where={"verb": "melt"}, limit=5, columns="verb")
    assert rows["verb"] == ["melt"] * 5 and "extract" in rows.about
    summary = diathesis.inspect("aggregate", summary=True)
    assert same_csv(summary, "inspect", "aggregate", "--summary")

    second = diathesis.run_experiment(set={**QUICK, "model-verbs.folds": 5})
    assert same_csv(diathesis.runs(), "runs")
    difference = diathesis.diff(first, second)
    assert len(difference["parameters"]) == 1 and "folds" in difference["parameters"][0]
    assert difference["results"]
    assert first.id in diathesis.gc(keep=1)["dropped"]
    assert diathesis.runs()["id"] == [second.id]


def test_a_study_of_ones_own(tagged):
    Path("verbs.csv").write_text("verb,class\nmelt,a\nrace,b\n")
    study = diathesis.init(tagged, verbs=Path("verbs.csv"))
    assert diathesis.fetch(study) == {}
    assert diathesis.fetch("parser")["parser"]["path"].is_dir()
    with pytest.raises(diathesis.FetchError, match="eltec"):
        diathesis.fetch("web:eltec", from_=tagged)
    with pytest.raises(diathesis.RunError, match="has not run"):
        diathesis.inspect("extract", study)
    run = diathesis.run_stage("extract", study, runs="elsewhere")
    assert run.report is None and run.summary is None
    tokens = diathesis.inspect("extract", study, runs="elsewhere")
    assert tokens["verb"] == ["melt"] * 3
    with pytest.raises(diathesis.UsageError, match="would replace"):
        run.table(run.tables[0]).write("verbs.csv")
    with pytest.raises(diathesis.UsageError, match="did you mean"):
        diathesis.status(study, set={"model-verbs.fold": 5})
    shutil.rmtree(tagged)
    with pytest.raises(FileNotFoundError, match=tagged):
        diathesis.run_experiment(study)


def test_the_command_stops_a_pipeline_on_ctrl_c():
    Path("a.txt").write_text("The ice melted in the sun.\n")
    os.mkfifo("started")
    parser = "--set=annotate.command=echo > started; cat > /dev/null; sleep 60"
    line = [COMMAND, "run-experiment", diathesis.init("a.txt"), parser]
    process = subprocess.Popen(line, stderr=subprocess.PIPE, text=True)
    Path("started").read_text()
    process.send_signal(signal.SIGINT)
    assert "interrupted" in process.communicate(timeout=30)[1]
    assert process.returncode == 130


def test_cluster_jobs_start_the_installed_package(tagged):
    """Needs a Slurm cluster, such as that of `.ci/with-slurm`."""
    # A file of the user's must not stand in for one of Python's modules.
    Path("json.py").write_text("raise SystemExit(9)")
    study = diathesis.init(tagged)
    diathesis.run_stage("parse", study, executor="slurm")
    command("run-stage", "extract", study, "--executor=slurm")
    assert len(diathesis.inspect("extract", study)) == 3


@pytest.mark.parametrize("name", ["valency", "alternations"])
def test_a_pipeline_gives_the_table_of_the_function(name):
    diathesis.init("sample:verbs/ud")
    keys = {**QUICK, "select.dedupe": False}
    stored = diathesis.run_experiment("study.toml", set=keys).table(name).to_dict()
    asked = getattr(diathesis, name)("sample:verbs/ud", verbs="builtin").to_dict()
    assert len(asked["verb"]) > 59
    assert sorted(zip(*stored.values())) == sorted(zip(*asked.values()))
