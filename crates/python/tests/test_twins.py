"""Each command and flag has a twin in Python, which gives the same result."""

import inspect
import json
import keyword
import re
from pathlib import Path

import diathesis
import pyarrow.parquet
import pytest
from conftest import command

# These only choose how a terminal shows what Python gives as a value.
PRINTING = {"help", "verbose", "quiet", "wide", "json", "all", "about", "filter"}
# Every command accepts these, and most have no use for them.
GLOBAL = {"runs", "threads"}
# These print a sweep's table. In Python, a sweep is a loop over `Run.table`.
SWEEP = {"run-experiment": {"table", "output", "columns"}}


def commands():
    listing = command("--help").split("Commands:")[1].split("\n\n")[0]
    return sorted(set(re.findall(r"^  (\S+)", listing, re.M)) - {"help", "completions"})


@pytest.mark.parametrize("name", commands())
def test_every_flag_is_a_keyword(name):
    flags = re.findall(r"^ {2,6}(?:-\w, )?--([\w-]+)", command(name, "--help"), re.M)
    wanted = {flag.replace("-", "_") for flag in flags}
    wanted = {flag + "_" * keyword.iskeyword(flag) for flag in wanted}
    assert "help" in wanted
    wanted -= SWEEP.get(name, set())
    twins = [getattr(diathesis, name.replace("-", "_"))]
    if "text_column" in wanted:
        twins.append(getattr(diathesis.Corpus, name))
    for twin in twins:
        keywords = inspect.signature(twin).parameters.keys()
        assert wanted - PRINTING - GLOBAL - keywords == set()


UD = "sample:verbs/ud"
CASES = [
    ("profile", "sample:verbs", {}, ""),
    (
        "profile",
        "sample:verbs",
        dict(verbs=["melt", "race"], by="genre", forms="ED", dedupe=True, threads=1),
        "--verb melt,race --by genre --forms ed --dedupe",
    ),
    (
        "profile",
        "sample:verbs",
        dict(verbs="builtin", where={"genre": ["news", "letters"]}, exclude="*2*"),
        "--verbs builtin --where genre=news --where genre=letters --exclude *2*",
    ),
    ("valency", UD, dict(grain="prepositions"), "--grain prepositions"),
    ("valency", UD, dict(columns=["n", "verb"]), "--columns n,verb"),
    ("alternations", UD, dict(alternation="causative"), "--alternation causative"),
    ("arguments", UD, dict(verb="melt,race"), "--verb melt,race"),
    ("sketch", UD, dict(verb="melt", top=3), "--verb melt --top 3"),
    ("tuples", UD, dict(sample=2, seed=7), "--sample 2 --seed 7"),
    ("roles", UD, dict(verb="melt", sample=3), "--verb melt --sample 3"),
    ("linking", UD, dict(verb="melt,walk,race"), "--verb melt,walk,race"),
    ("review", UD, dict(verb="melt", sample=5), "--verb melt --sample 5"),
    (
        "compare",
        UD,
        dict(by="genre", values=("news", "fiction"), min_tokens=1),
        "--by genre --values news,fiction --min-tokens 1",
    ),
    (
        "constructions",
        UD,
        dict(pattern="mine", patterns={"mine": "NP+..."}, by=["genre", "file"]),
        "--pattern NP+... --by genre,file",
    ),
    (
        "trend",
        UD,
        dict(over="part", path_keys="*s{part}.conllu", pool="all", exclude="fic*"),
        "--over part --path-keys *s{part}.conllu --pool all --exclude fic*",
    ),
    ("lookup", "give", dict(kind=["all", "fiction"]), "--kind all,fiction"),
    (
        "match",
        "ratings.csv",
        dict(split="valence", bounds=(3, 7), on=["length"], size=1),
        "--split valence --bounds 3,7 --on length --size 1",
    ),
    ("classify", "sample:verbs", dict(verbs="builtin"), "--verbs builtin"),
    ("frames", "sample:framenet", dict(min_instances=3), "--min-instances 3"),
]


@pytest.mark.parametrize("name, source, keywords, flags", CASES)
def test_the_table_is_the_commands(name, source, keywords, flags):
    Path("ratings.csv").write_text("verb,valence\nsob,1\nhug,9\nsit,5\n")
    command(name, source, *flags.split(), "--output", "command.parquet")
    expected = pyarrow.parquet.read_table("command.parquet").to_pydict()
    table = getattr(diathesis, name)(source, **keywords, output="python.parquet")
    assert len(table) > 1
    assert list(table.to_dict().items()) == list(expected.items())
    assert pyarrow.parquet.read_table("python.parquet").to_pydict() == expected
    table.write("python.csv")
    assert Path("python.csv").read_text() == command(name, source, *flags.split())


def test_every_table_command_is_compared():
    tables = {name for name in commands() if "--columns" in command(name, "--help")}
    # These two are compared in test_pipelines.py.
    assert tables - {"inspect", "runs", *SWEEP} == {case[0] for case in CASES}


def test_check_and_parse_are_the_commands(tagged):
    corpus = diathesis.Corpus(tagged)
    assert corpus.check() == json.loads(command("check", tagged, "--json"))
    assert corpus.check()["words"] == 11
    expected = command("parse", tagged, "--no-parse")
    assert corpus.parse(no_parse=True) == expected
    diathesis.parse(tagged, output=Path("a.conllu"), no_parse=True)
    assert Path("a.conllu").read_text() == expected


def test_provenance_and_methods_are_the_commands(tagged, capsys):
    printed = command("profile", tagged, "-oa.csv", "--methods", "--provenance=a.json")
    table = diathesis.profile(tagged, methods=True, provenance="b.json")
    assert capsys.readouterr().out == table.methods() + "\n" == printed
    assert Path("b.json").read_text() == Path("a.json").read_text()
    assert table.provenance() == json.loads(Path("a.json").read_text())


def test_a_report_comes_with_the_table_or_alone(tagged):
    table = diathesis.profile(tagged, report="beside.html")
    assert table["n"] == [3]
    assert "ice" in Path("beside.html").read_text()
    report = diathesis.report(tagged, no_sentences=True)
    assert "melt" in report.html and not re.search(r"The ice\b", report.html)
    report.write("beside.html")
    assert Path("beside.html").read_text() == report.html
    Path("mine.html").write_text("<p>The ice melted.</p>")
    with pytest.warns(diathesis.CountWarning, match="mine.html.yours"):
        report.write("mine.html")
    assert Path("mine.html.yours").read_text() == "<p>The ice melted.</p>"
