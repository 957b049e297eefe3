"""The tests need an installed wheel. Each runs offline, in an empty folder."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[3]
COMMAND = Path(sys.executable).with_name("diathesis")
QUICK = {"model-verbs.repeats": 2, "model-verbs.permutations": 0, "bands.seeds": 2}

# One transitive and two intransitive uses of melt.
TEXTS = [
    "She/PRP melted/VBD it/PRP ./.",
    "It/PRP melted/VBD ./.",
    "The/DT ice/NN melted/VBD ./.",
]


def command(*arguments):
    done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("DIATHESIS_") and name != "DIATHESIS_EXAMPLES":
                patch.delenv(name)
        patch.setenv("DIATHESIS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("DIATHESIS_OFFLINE", "1")
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c():
    """A shell's background job ignores SIGINT, and so would its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tagged():
    Path("corpus").mkdir()
    Path("corpus/a.pos").write_text("\n".join(TEXTS) + "\n")
    return "corpus"
