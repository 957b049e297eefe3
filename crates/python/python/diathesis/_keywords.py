"""The types of the keywords, and a method for each question.

`python -m diathesis._write_keywords` made this.
"""

# fmt: off
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._frames import Frame
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

File: TypeAlias = str | os.PathLike[str]


class _Counting(TypedDict, total=False):
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    pool: Literal["all", "class"] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    nonverbal: Literal["include", "exclude"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class _Output(TypedDict, total=False):
    output: File | None
    columns: str | Iterable[str] | None
    provenance: File | None
    methods: bool


class _Page(TypedDict, total=False):
    report: File | None
    figure: File | None
    no_sentences: bool


class _Pipeline(TypedDict, total=False):
    set: str | Iterable[str] | Mapping[str, Any] | None
    runs: File | None


class _Reading(TypedDict, total=False):
    strict: bool
    dedupe: bool
    format: Literal["tagged", "columns", "brackets", "conllu", "vertical", "bnc", "text"] | None
    tagset: Literal["penn", "brown", "treetagger", "claws5", "claws7"] | None
    exclude: str | Iterable[str] | None
    encoding: str | None
    text_column: str | int | None
    pre: str | None
    where: str | Iterable[str] | Mapping[str, Any] | None
    metadata: File | Frame | None
    path_keys: str | None
    language: str | None


class _Parsing(TypedDict, total=False):
    parse: bool
    parser: str | None
    parser_timeout: int | None


class _Work(TypedDict, total=False):
    threads: int | None
    progress: bool | None


class CorpusKeywords(_Reading, _Parsing, _Work, total=False):
    pass


class ProfileKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    min_tokens: int | None
    checked: File | Frame | Iterable[File | Frame] | None


class ValencyKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    grain: Literal["slots", "prepositions", "case"] | None
    checked: File | Frame | Iterable[File | Frame] | None


class AlternationsKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    alternation: Literal["causative", "dative", "benefactive", "locative", "conative", "particle", "that", "clause", "passive"] | Iterable[Literal["causative", "dative", "benefactive", "locative", "conative", "particle", "that", "clause", "passive"]] | None
    checked: File | Frame | Iterable[File | Frame] | None


class ConstructionsKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    checked: File | Frame | Iterable[File | Frame] | None


class ArgumentsKeywords(_Output, _Page, _Reading, _Parsing, _Work, total=False):
    paired: bool
    context: int | None
    valency: str | None
    alternation: str | None
    filler: str | None
    keys: str | Iterable[str] | None
    sample: int | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    nonverbal: Literal["include", "exclude"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class SketchKeywords(_Output, _Page, _Reading, _Parsing, _Work, total=False):
    top: int | None
    min_count: int | None
    pronouns: Literal["include", "exclude"] | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    nonverbal: Literal["include", "exclude"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class TuplesKeywords(_Output, _Page, _Reading, _Parsing, _Work, total=False):
    construction: Literal["vbd", "past", "active", "passive", "bare", "adjectival", "transitive", "intransitive", "subject", "pronoun_subject", "noun_subject", "noun_object", "frame_none", "frame_object", "frame_two_objects", "frame_preposition", "frame_that_clause", "frame_infinitive", "frame_particle", "frame_other"] | Iterable[Literal["vbd", "past", "active", "passive", "bare", "adjectival", "transitive", "intransitive", "subject", "pronoun_subject", "noun_subject", "noun_object", "frame_none", "frame_object", "frame_two_objects", "frame_preposition", "frame_that_clause", "frame_infinitive", "frame_particle", "frame_other"]] | None
    context: int | None
    nonverbal: Literal["include", "exclude"] | None
    valency: str | None
    alternation: str | None
    filler: str | None
    keys: str | Iterable[str] | None
    sample: int | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class RolesKeywords(_Output, _Page, _Reading, _Parsing, _Work, total=False):
    valency: str | None
    alternation: str | None
    filler: str | None
    keys: str | Iterable[str] | None
    sample: int | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    nonverbal: Literal["include", "exclude"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class LinkingKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    grain: Literal["slots", "prepositions"] | None


class ReviewKeywords(_Output, _Reading, _Parsing, _Work, total=False):
    sample: int | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    verb: str | Iterable[str] | None
    pattern: str | None
    against: str | None
    patterns: File | Mapping[str, str] | None
    by: str | Iterable[str] | None
    max_tokens: int | None
    seed: int | None
    senses: Literal["include", "exclude"] | None
    forms: Literal["ed", "all"] | None
    rules: Literal["surface", "syntax"] | None
    nonverbal: Literal["include", "exclude"] | None
    passives: Literal["transitive", "intransitive", "exclude"] | None
    bare_participles: Literal["passive", "neither", "exclude"] | None
    adjectival_participles: Literal["include", "exclude"] | None
    names: Literal["include", "exclude"] | None
    particle_verbs: Literal["merge", "split", "exclude"] | None
    clausal_complements: Literal["transitive", "intransitive", "exclude"] | None
    understood_subjects: Literal["include", "exclude"] | None


class CompareKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    values: str | Iterable[str | int] | None
    measure: str | Iterable[str] | None
    grain: Literal["slots", "prepositions", "case"] | None
    min_tokens: int | None


class TrendKeywords(_Counting, _Output, _Page, _Reading, _Parsing, _Work, total=False):
    over: str | None
    measure: str | Iterable[str] | None
    grain: Literal["slots", "prepositions", "case"] | None
    min_tokens: int | None
    points: bool


class ClassifyKeywords(_Output, _Reading, _Parsing, _Work, total=False):
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    train: File | Mapping[str, str] | Frame | None
    setup: Literal["extended", "valency"] | None
    learner: Literal["rules", "rules-tree", "tree", "logistic", "pca-net", "map-net"] | None
    features: str | Iterable[str] | None
    min_tokens: int | None
    rules: Literal["surface", "syntax"] | None


class LookupKeywords(_Output, _Work, total=False):
    verb: str | Iterable[str] | None
    kind: str | Iterable[str] | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None


class MatchKeywords(_Output, _Work, total=False):
    table: File | Frame | None
    split: str | None
    bounds: str | Iterable[float] | None
    on: str | Iterable[str] | None
    size: int | None
    tolerance: float | None
    where: str | Iterable[str] | Mapping[str, Any] | None
    min_tokens: int | None
    kind: str | None
    verbs: File | Iterable[str] | Mapping[str, str] | Frame | None
    seed: int | None


class ReportKeywords(_Counting, _Reading, _Parsing, _Work, total=False):
    no_sentences: bool


class CheckKeywords(_Reading, _Work, total=False):
    pass


class ParseKeywords(_Reading, _Parsing, _Work, total=False):
    pass


class FramesKeywords(_Output, _Work, total=False):
    min_instances: int | None
    grain: Literal["core", "fine"] | None
    fulltext: bool
    senses: File | Frame | None
    roles: bool


class RunExperimentKeywords(_Pipeline, _Work, total=False):
    executor: Literal["local", "slurm"] | None
    sbatch: str | Iterable[str] | None


class RunStageKeywords(_Pipeline, _Work, total=False):
    executor: Literal["local", "slurm"] | None
    sbatch: str | Iterable[str] | None


class StatusKeywords(_Pipeline, _Work, total=False):
    pass


class InspectKeywords(_Output, _Pipeline, _Work, total=False):
    run: str | None
    table: str | None
    where: str | Iterable[str] | Mapping[str, Any] | None
    limit: int | None
    summary: bool


class RunsKeywords(_Output, total=False):
    pass


class Questions:
    def _ask(self, command: str, options: Mapping[str, object]) -> Table:
        raise NotImplementedError

    def profile(self, **options: Unpack[ProfileKeywords]) -> Table:
        """Count each verb's voice, transitivity, subjects and complements."""
        return self._ask("profile", options)

    def valency(self, **options: Unpack[ValencyKeywords]) -> Table:
        """Give each verb's distribution over valencies, such as NP+PP or THAT."""
        return self._ask("valency", options)

    def alternations(self, **options: Unpack[AlternationsKeywords]) -> Table:
        """Give each verb's bias in nine alternations, with the evidence from shared nouns."""
        return self._ask("alternations", options)

    def constructions(self, **options: Unpack[ConstructionsKeywords]) -> Table:
        """Give each verb's rate of a pattern, and find the verbs that it attracts."""
        return self._ask("constructions", options)

    def arguments(self, **options: Unpack[ArgumentsKeywords]) -> Table:
        """List each argument of each token, with its length, definiteness and animacy."""
        return self._ask("arguments", options)

    def sketch(self, **options: Unpack[SketchKeywords]) -> Table:
        """Give the typical fillers of each slot of a verb, by logDice, each with a sentence."""
        return self._ask("sketch", options)

    def tuples(self, **options: Unpack[TuplesKeywords]) -> Table:
        """List verb tokens with their subjects, objects and sentences."""
        return self._ask("tuples", options)

    def roles(self, **options: Unpack[RolesKeywords]) -> Table:
        """Give each verb token its FrameNet frame, and find the words that have its roles."""
        return self._ask("roles", options)

    def linking(self, **options: Unpack[LinkingKeywords]) -> Table:
        """Count how often each FrameNet role of a verb takes each slot."""
        return self._ask("linking", options)

    def review(self, **options: Unpack[ReviewKeywords]) -> Table:
        """Write a sheet of random tokens to check; --checked then corrects rates by it."""
        return self._ask("review", options)

    def trend(self, **options: Unpack[TrendKeywords]) -> Table:
        """Find which rates rise or fall over a key such as the year, and draw their time lines."""
        return self._ask("trend", options)

    def classify(self, **options: Unpack[ClassifyKeywords]) -> Table:
        """Predict verbs' classes, each with a confidence and a reason."""
        return self._ask("classify", options)
