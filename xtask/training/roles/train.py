"""Trains the model of frames and roles in a folder that `cargo xtask train roles` has filled.

Some documents of running text are held back until the judge has been fitted to them, and are learnt last.
Whatever is finished is kept, so an interrupted run goes on where it stopped.
"""

import argparse
import gc
import pickle
from itertools import pairwise
from pathlib import Path

import torch

import files
from roles.answers import Judge
from roles.course import Course
from roles.export import export
from roles.figures import figures
from roles.framenet import CHECK, DEVELOPMENT, RUNNING
from roles.lessons import Lesson, Lessons
from roles.student import Student

# The rate falls evenly over the passes, and then from this share of it to nothing in the last.
PASSES, LAST_SHARE = 12, 0.08
# One in so many documents of running text is held back.
HELD_BACK = 4


def prepared(folder: Path) -> Lessons:
    path = folder / "lessons.pickle"
    # Millions of objects are made that stay to the end, and looking for garbage among them would double the time.
    gc.disable()
    if path.exists():
        data = pickle.loads(path.read_bytes())
    else:
        data = Lessons(pickle.loads((folder / "framenet.pickle").read_bytes()), folder)
        with files.whole(path) as unfinished:
            unfinished.write_bytes(pickle.dumps(data))
    gc.freeze()
    gc.enable()
    return data


def parts(data: Lessons) -> tuple[list[Lesson], list[Lesson], list[Lesson]]:
    """The lessons that are learnt from the start, those that are held back, and those for development."""
    sentences = [lesson.verb.sentence for lesson in data.lessons]
    documents = sorted({it.document for it in sentences if it.part == RUNNING})
    late = set(documents[::HELD_BACK])
    first, held_back, development = [], [], []
    for lesson, sentence in zip(data.lessons, sentences):
        if sentence.part == DEVELOPMENT:
            development.append(lesson)
        elif sentence.document in late:
            held_back.append(lesson)
        elif sentence.part != CHECK:
            first.append(lesson)
    return first, held_back, development


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parser", type=Path, help="the folder of the parser's model")
    parser.add_argument("model", type=Path, help="the folder to write the model to")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    data = prepared(arguments.folder)
    first, held_back, development = parts(data)
    student = Student(data, arguments.folder, arguments.parser)
    course = Course(student, arguments.folder / "student.pt")

    student.count(first)
    for rates in pairwise(torch.linspace(1, LAST_SHARE, PASSES + 1).tolist()):
        if course.learn(first, rates):
            print(f"Pass {course.passes} of {PASSES + 1} is done", flush=True)
    path = arguments.folder / "judge.pt"
    if not path.exists():
        with files.whole(path) as unfinished:
            torch.save(Judge.fit(student, held_back), unfinished)
    judge = Judge(student, *torch.load(path))

    student.count(first + held_back)
    course.learn(first + held_back, (LAST_SHARE, 0))
    export(judge, arguments.model)
    print(f"Development, {figures(judge, development)}")


if __name__ == "__main__":
    main()
