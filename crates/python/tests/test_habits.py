"""Exceptions, warnings, progress, Ctrl-C, threads, docstrings and types."""

import inspect
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import diathesis
import pytest
from conftest import CHECKOUT, COMMAND, TEXTS, command
from diathesis import _write_keywords

# A parser that says when it has started, and answers only when its input ends.
STUCK = "touch started; cat > /dev/null; sleep 60"


def wait_for(name):
    deadline = time.monotonic() + 60
    while not os.path.exists(name):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    "source, keywords, kinds, message",
    [
        (TEXTS, dict(vrebs=["melt"]), [TypeError], "Did you mean 'verbs'"),
        (TEXTS, dict(forms="ing"), [diathesis.UsageError, ValueError], "`forms`"),
        (TEXTS, dict(seed=-1), [diathesis.UsageError], "`seed`"),
        (TEXTS, dict(strict="no"), [diathesis.UsageError], "`strict`"),
        (TEXTS, dict(threads=0), [diathesis.UsageError], "`threads`"),
        (TEXTS, dict(columns="nope"), [diathesis.UsageError], "no column `nope`"),
        (TEXTS, dict(output="a.doc"), [diathesis.UsageError], "end the name in"),
        (TEXTS, dict(max_tokens=5), [diathesis.UsageError], "add `verbs` or `verb`"),
        (TEXTS, dict(verbs="no.txt"), [diathesis.NotFoundError], "no.txt"),
        (TEXTS, dict(verbs="melt"), [diathesis.NotFoundError], r"verbs=\['melt'\]"),
        ("no/", {}, [diathesis.NotFoundError, FileNotFoundError], "no/"),
        (".", {}, [diathesis.InputError], "nothing readable"),
        ("nltk:no_such_corpus", {}, [diathesis.FetchError], "no_such_corpus"),
        (["It melted."], dict(parser="exit 3"), [diathesis.ParserError], "parser"),
    ],
)
def test_each_kind_of_error_has_its_exception(source, keywords, kinds, message):
    with pytest.raises(kinds[0], match=message) as caught:
        diathesis.profile(source, **keywords)
    assert all(isinstance(caught.value, kind) for kind in kinds)


def test_notes_are_warnings_at_the_callers_line(capfd):
    with pytest.warns(diathesis.Note, match="synthetic") as caught:
        table = diathesis.profile("sample:verbs")
    assert [str(warning.message) for warning in caught] == table.notes
    assert {warning.filename for warning in caught} == {__file__}
    Path("a.mrg").write_text("(S (NP (NN Ice)) (VP (VBD melted)))\n(S (NP (NN\n")
    with pytest.warns(diathesis.CountWarning, match="a.mrg"):
        diathesis.profile("a.mrg")
    assert capfd.readouterr() == ("", "")


def test_python_runs_on_and_ctrl_c_stops_the_work(capsys):
    def interrupt():
        wait_for("started")
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)

    corpus = diathesis.Corpus(["The ice melted."])
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        corpus.profile(parser=STUCK, progress=True, output="norms.csv")
    for thread in threading.enumerate():
        if thread.name == "diathesis":
            thread.join(30)
            assert not thread.is_alive()
    assert not os.path.exists("norms.csv")
    assert " s)" in capsys.readouterr().err
    assert diathesis.profile(TEXTS)["n"] == [3]


def test_the_command_stops_on_ctrl_c():
    os.mkfifo("pipe")
    process = subprocess.Popen([COMMAND, "profile", "pipe"], stderr=subprocess.PIPE)
    with open("pipe", "w"):
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1] == b""
    assert process.returncode == -signal.SIGINT


def test_the_command_keeps_its_exit_codes():
    assert command("--version") == f"diathesis {diathesis.__version__}\n"
    for arguments, code in [(["profile", "no/"], 1), (["profile", "--no"], 2)]:
        line = [sys.executable, "-m", "diathesis", *arguments]
        assert subprocess.run(line, capture_output=True).returncode == code


def count(verb):
    return diathesis.tuples("sample:verbs", verb=verb)["token"]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_forked_processes_get_the_same_answers():
    verbs = ["melt", "race", "open"]
    expected = list(map(count, verbs))
    assert list(ThreadPoolExecutor(3).map(count, verbs)) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(count, verbs).get(60) == expected


def test_everything_public_is_documented():
    for name in (name for name in dir(diathesis) if not name.startswith("_")):
        item = getattr(diathesis, name)
        members = vars(item).keys() if inspect.isclass(item) else []
        public = [getattr(item, key) for key in members if not key.startswith("_")]
        assert all(part.__doc__ for part in [item, *public]), name
    assert "grain : {'slots', 'prepositions', 'case'}" in diathesis.valency.__doc__


def test_the_types_of_the_keywords_are_up_to_date():
    for name, text in _write_keywords.sources().items():
        stored = Path(diathesis.__file__).with_name(name).read_text()
        assert stored == text, "see docs/architecture.md"


def test_the_wheel_carries_its_licences_and_needs_nothing():
    files = {file.name: file for file in metadata.files("diathesis")}
    assert files["LICENSE"].read_text() == (CHECKOUT / "LICENSE").read_text()
    assert "WordNet" in files["NOTICE"].read_text()
    parser_notice = CHECKOUT / "crates/parser/NOTICE"
    assert files["NOTICE-parser"].read_text() == parser_notice.read_text()
    assert {"py.typed", "_diathesis.pyi", "_diathesis.abi3.so"} <= files.keys()
    assert not metadata.requires("diathesis")
