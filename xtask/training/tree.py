"""The best trees without crossing arcs, against which `crates/parser/src/english/tree.rs` is tested."""

ANOTHER_TREE = 4.0

# A score, and the arcs that earn it, as pairs of a word and its head.
Part = tuple[float, tuple[tuple[int, int], ...]]


def best(ways: list[tuple[Part, Part]]) -> Part:
    first, second = max(ways, key=lambda way: way[0][0] + way[1][0])
    return first[0] + second[0], first[1] + second[1]


def best_heads(scores: list[list[float]]) -> list[int]:
    """`scores` are by word and head. A root is its own head."""
    length = len(scores)
    whole: dict[tuple[int, int], Part] = {(at, at): (0.0, ()) for at in range(length)}
    arc: dict[tuple[int, int], Part] = {}
    for width in range(1, length):
        for left, right in zip(range(length), range(width, length)):
            cuts = range(left, right)
            score, arcs = best([(whole[left, at], whole[right, at + 1]) for at in cuts])
            for head, edge in (left, right), (right, left):
                arc[head, edge] = score + scores[edge][head], (*arcs, (edge, head))
                below = (at for at in range(left, right + 1) if at != head)
                whole[head, edge] = best(
                    [(arc[head, at], whole[at, edge]) for at in below]
                )
    before: list[Part] = [(0.0, ())]
    to_root: list[Part] = []
    for word in range(length):
        score, arcs = best([(before[at], whole[word, at]) for at in range(word + 1)])
        to_root.append(
            (score + scores[word][word] - ANOTHER_TREE, (*arcs, (word, word)))
        )
        before.append(best([(to_root[at], whole[at, word]) for at in range(word + 1)]))
    return [head for _, head in sorted(before[-1][1])]
