"""How well the model does on annotated verbs, when it is told where they are."""

from collections import Counter

from roles.answers import Judge, frames_of, readings, right_choice
from roles.lessons import Lesson

BINS = 10


def calibration_error(answers: list[tuple[float, bool]]) -> float:
    """The mean gap between confidence and accuracy, in bins of equal width."""
    gaps = [0.0] * BINS
    for confidence, is_right in answers:
        gaps[min(int(confidence * BINS), BINS - 1)] += confidence - is_right
    return sum(map(abs, gaps)) / len(answers)


def figures(judge: Judge, lessons: list[Lesson]) -> str:
    lessons = [lesson for lesson in lessons if lesson.verb.unit is not None]
    count = Counter[str]()
    frames, roles = [], []
    for reading in readings(judge.student, lessons):
        right, wanted = (
            right_choice(judge.student, reading.lesson),
            reading.lesson.verb.roles,
        )
        choice, chance = judge.frame(reading)
        is_right = choice is not None and choice == right
        frames.append((chance, is_right))
        count.update(other=choice is None)
        for role in [] if choice is None else judge.roles(reading, choice):
            roles.append((chance * role.confidence, is_right and role[:3] in wanted))
        if right is not None:
            given = judge.roles(reading, right)
            count.update(
                given=len(given), right=sum(role[:3] in wanted for role in given)
            )
            if len(frames_of(judge.student, reading.lesson)) > 1:
                count.update(
                    hidden=1, noticed=judge.frame(reading, hidden=right)[0] is None
                )
    all_wanted = sum(len(lesson.verb.roles) for lesson in lessons)
    shares = {
        "frames": sum(is_right for _, is_right in frames) / len(lessons),
        "roles": 2 * sum(is_right for _, is_right in roles) / (len(roles) + all_wanted),
        "roles given the frame": 2 * count["right"] / (count["given"] + all_wanted),
        "other": count["other"] / len(lessons),
        f"other with the frame hidden ({count['hidden']} verbs)": count["noticed"]
        / count["hidden"],
        "calibration error of frames": calibration_error(frames),
        "of roles": calibration_error(roles),
    }
    return f"{len(lessons)} verbs: " + ", ".join(
        f"{name} {share:.3f}" for name, share in shares.items()
    )
