"""Texts, data frames and lists, in place of files."""

import gc
import os
import tempfile
from pathlib import Path

import diathesis
import duckdb
import pandas
import polars
import pyarrow
import pytest
from conftest import TEXTS
from diathesis import Corpus

COLUMNS = {"year": [2019, 2020, None], "body": TEXTS}
FRAMES = {
    "pandas": lambda: pandas.DataFrame(COLUMNS),
    "nullable": lambda: pandas.DataFrame(COLUMNS).convert_dtypes(),
    "indexed": lambda: pandas.DataFrame(COLUMNS).set_index("year"),
    "polars": lambda: polars.DataFrame(COLUMNS),
    "lazy": lambda: polars.LazyFrame(COLUMNS),
    "pyarrow": lambda: pyarrow.table(COLUMNS),
    "duckdb": lambda: duckdb.from_arrow(pyarrow.table(COLUMNS)),
    "columns": lambda: COLUMNS,
    "records": lambda: pyarrow.table(COLUMNS).to_pylist(),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_a_data_frames_other_columns_are_metadata(kind):
    corpus = Corpus(FRAMES[kind](), text_column="body")
    table = corpus.profile(by="year", columns="year,n,intr")
    rows = {row["year"] or None: (row["n"], row["intr"]) for row in table}
    assert rows == {"2019": (1, 0.0), "2020": (1, 1.0), None: (1, 1.0)}
    assert corpus.profile(where={"year": 2020.0})["n"] == [1]


@pytest.mark.parametrize(
    "make", [list, tuple, iter, pandas.Series, polars.Series, pyarrow.array]
)
def test_each_text_is_a_document_and_its_number_is_the_line(make):
    tokens = diathesis.tuples(make(TEXTS))
    assert tokens["line"] == [1, 2, 3]
    assert tokens["file"] == ["(texts)"] * 3
    assert tokens.to_dict() == Corpus.from_texts(make(TEXTS)).tuples().to_dict()


def test_the_offsets_of_a_role_index_its_text():
    texts = ["She loaded the cart with hay.", " He left.\n\nZoë  sold\nthe café."]
    roles = diathesis.roles(texts, verbs=["load", "sell"]).to_pandas()
    rows = list(roles.itertuples())
    assert [(row.role, texts[row.line - 1][row.start : row.end]) for row in rows] == [
        ("Agent", "She"),
        ("Goal", "the cart"),
        ("Theme", "with hay"),
        ("Seller", "Zoë"),
        ("Goods", "the café"),
    ]


def test_a_missing_text_is_counted_as_left_out():
    corpus = Corpus(pandas.DataFrame({"t": [None, *TEXTS]}), "t")
    assert corpus.check()["problem_counts"] == {"left-out": 1}
    assert corpus.tuples()["line"] == [2, 3, 4]


def test_plain_text_is_parsed():
    texts = ["She gave him a book.", "She gave a book to him. The ice melted."]
    table = Corpus(texts).valency(verbs=["give", "melt"], columns="verb,valency,count")
    assert {tuple(row.values()) for row in table if row["count"]} == {
        ("give", "NP+NP", 1),
        ("give", "NP+PP", 1),
        ("melt", "none", 1),
    }


def test_paths_are_never_taken_for_texts(tagged):
    Path("my text.pos").write_text(TEXTS[0])
    assert Corpus([tagged, "my text.pos"]).profile()["n"] == [4]
    assert Corpus(Path(tagged), "my text.pos").profile()["n"] == [4]
    for mistyped in (["a.txt", "b.txt"], ["my txet.pos"], [tagged, "my folder/"]):
        with pytest.raises(FileNotFoundError):
            Corpus(mistyped)
    with pytest.raises(diathesis.UsageError, match="from_texts"):
        Corpus([tagged, "my other folder"])
    with pytest.raises(FileNotFoundError, match="from_texts"):
        Corpus("The ice melted.")


@pytest.mark.parametrize(
    "source, error",
    [
        ([], diathesis.InputError),
        ([1, 2], TypeError),
        (3, TypeError),
        (["It melted \ud800 ."], diathesis.InputError),
        (["(S (NP (NN Ice)) (VP (VBD melted)))"], diathesis.InputError),
        (
            ["# text = Go\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n"],
            diathesis.InputError,
        ),
        ({"text": TEXTS, "year": [1]}, diathesis.InputError),
        (pandas.DataFrame([["a", "b"]], columns=["x", "x"]), diathesis.InputError),
    ],
)
def test_what_is_no_corpus_is_refused(source, error):
    with pytest.raises(error):
        Corpus(source)


def test_the_spelling_of_the_copy_is_never_read_as_text():
    tokens = diathesis.tuples(["She gave him a café."], format="text")
    assert tokens["context"] == ["She [gave] him a café ."]
    with pytest.raises(diathesis.UsageError, match="`encoding`"):
        Corpus(TEXTS, encoding="latin1")
    with pytest.raises(diathesis.InputError, match="column"):
        diathesis.tuples(pandas.DataFrame({"text": [["She", "gave", "it"]]}))


def test_a_path_may_start_from_home(tagged, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    diathesis.profile(f"~/{tagged}", output="~/a.csv").write("~/b.csv")
    assert sorted(os.listdir()) == ["a.csv", "b.csv", tagged]


def test_lists_and_sheets_may_be_in_memory(tagged):
    classes = {"melt": "unaccusative", "race": "unergative"}
    frame = pandas.DataFrame({"verb": list(classes), "class": list(classes.values())})
    for verbs in (classes, frame):
        table = diathesis.profile(tagged, verbs=verbs)
        assert dict(zip(table["verb"], table["class"])) == classes
    assert diathesis.profile(tagged, verbs=frame.verb)["n"] == [3, 0]
    sheet = polars.DataFrame({"file": ["a.pos"], "level": ["B2"]})
    assert Corpus(tagged, metadata=sheet).profile(by="level")["level"] == ["B2"]
    for keywords in ({"verbs": []}, {"verb": []}, {"where": {"file": []}}):
        with pytest.raises(diathesis.UsageError):
            diathesis.profile(tagged, **keywords)


def test_two_corpora_in_memory_are_told_apart():
    keywords = dict(measure="intr", rules="surface", min_tokens=1)
    first, second = Corpus(TEXTS), {"text": TEXTS + TEXTS[:1], "part": [1, 1, 2, 1]}
    for table in (
        first.compare(second, **keywords),
        diathesis.compare(TEXTS, second, **keywords),
    ):
        assert (table["a"], table["b"]) == ([2 / 3], [2 / 4])
    narrowed = Corpus(second, where={"part": 1})
    assert first.compare(narrowed, **keywords)["b"] == [1 / 3]
    assert narrowed.compare(narrowed, **keywords)["difference"] == [0]
    with pytest.raises(diathesis.UsageError, match="one parser"):
        first.compare(Corpus(TEXTS, parser="cat"))
    with pytest.raises(diathesis.UsageError, match="two corpora"):
        diathesis.compare(TEXTS)


def test_a_review_sheet_may_be_filled_in_as_a_data_frame():
    corpus = Corpus(TEXTS)
    sheet = corpus.review(rules="surface").to_pandas()
    sheet["checked"] = ["NP" if line == 2 else "ok" for line in sheet["line"]]
    table = corpus.valency(rules="surface", checked=sheet)
    corrected = dict(zip(table["valency"], table["corrected"]))
    assert corrected == pytest.approx({"NP": 2 / 3, "none": 1 / 3})
    assert "diathesis-" not in str(table.provenance()) + table.methods()


def test_a_question_narrows_the_corpus_and_cannot_widen_it():
    frame = {"text": TEXTS, "year": [1, 1, 2], "who": ["a", "b", "b"]}
    corpus = Corpus(frame, where={"year": 1})
    assert corpus.tuples(where="who=b")["line"] == [2]
    with pytest.raises(diathesis.UsageError, match="already"):
        corpus.tuples(where={"Year": 2})


def test_files_are_read_anew_and_from_the_same_place(tagged):
    corpus = Corpus(tagged)
    Path("corpus/b.pos").write_text(TEXTS[0])
    Path("elsewhere/corpus").mkdir(parents=True)
    Path("elsewhere/corpus/a.pos").write_text(TEXTS[0])
    os.chdir("elsewhere")
    assert corpus.profile()["n"] == [4]


def test_copies_last_as_long_as_a_table_may_hash_them(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    table = Corpus(TEXTS).profile(verbs={"melt": "unaccusative"})
    gc.collect()
    provenance = table.provenance()
    assert provenance["corpora"][0]["files"]["(texts)"]
    assert provenance["other_files"]["(verbs)"]
    assert str(tmp_path) not in str(provenance) + table.methods()
    del table
    gc.collect()
    assert os.listdir() == []
