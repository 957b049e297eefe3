"""A tree with spaCy's labels as one of Universal Dependencies. Where the two schemes part ways, a word is left open."""

from dataclasses import dataclass

from files import UNKNOWN, Sentence, Word

SAME = "acl advcl advmod aux case cc ccomp conj cop csubj det expl flat mark nsubj nummod obl obl:agent xcomp"
RENAMED = {name: name for name in SAME.split()} | {
    "ROOT": "root",
    "acomp": "xcomp",
    "amod": "amod|compound",
    "appos": "appos|nmod:unmarked|conj",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "compound": "compound|amod|nmod:desc",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "intj": "discourse",
    "neg": "advmod",
    "nmod:of": "nmod",
    "npadvmod": "obl:unmarked|vocative",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "relcl": "acl:relcl",
    # UD calls the only object of *tell* or *ask* indirect, and an *it* that stands for a clause an expletive.
    "dobj": "obj",
    "object": "obj|iobj|expl",
    "it": "nsubj|expl",
}
BE = set("be am is are was were been being 's 're 'm ai".split())
FULL_VERBS = "help", "becom", "became", "came", "remain", "seem"
FINITE = {"VBD", "VBP", "VBZ", "MD"}
OPEN = ""


@dataclass(eq=False)
class Node:
    place: int
    lower: str
    tag: str
    relation: str
    head: "Node | None" = None


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.nodes = [
            Node(place, word.form.lower().replace("’", "'"), word.tag, word.relation)
            for place, word in enumerate(sentence)
        ]
        for node, word in zip(self.nodes, sentence):
            node.head = None if word.head == node.place else self.nodes[word.head]

    def children(self, head: Node | None, *relations: str) -> list[Node]:
        below = (node for node in self.nodes if node.head is head)
        return [node for node in below if not relations or node.relation in relations]

    def promote(self, child: Node, head: Node, relation: str) -> None:
        """The child takes its head's place and dependents, and has the head under it."""
        for other in self.children(head):
            other.head = child
        child.head, child.relation = head.head, head.relation
        head.head, head.relation = child, relation

    def complements(self, node: Node) -> None:
        head = node.head
        if head is None:
            return
        asking = [
            child
            for child in self.children(node)
            if child.lower in ("what", "whatever")
        ]
        if asking and node.relation in ("ccomp", "pcomp", "csubj"):
            # UD may take *what* for the head of a relative clause.
            node.relation = asking[0].relation = OPEN
        elif node.relation == "ccomp" and node.place < head.place:
            # spaCy hangs the first of two loose clauses under the second, as it does a quotation.
            marks = [
                other for other in self.nodes[node.place :] if other.tag in ("``", "''")
            ]
            if len(marks) != 1 or marks[0].place > head.place:
                node.relation = head.relation = OPEN
        elif node.relation == "ccomp" and head.tag.startswith("VB"):
            verbs = [node, *self.children(node, "aux", "auxpass")]
            subjects = self.children(node, "nsubj", "nsubjpass")
            is_finite = any(verb.tag in FINITE for verb in verbs)
            if subjects and not is_finite and not self.children(node, "mark"):
                subjects[0].head, subjects[0].relation, node.relation = (
                    head,
                    "object",
                    "xcomp",
                )

    def objects(self, verb: Node, takes_indirect: set[str]) -> None:
        objects = self.children(verb, "dobj")
        if len(objects) == 2 and verb.place < objects[0].place:
            objects[0].relation = "dative"
        elif len(objects) == 1 and not self.children(verb, "dative"):
            if verb.lower in takes_indirect or self.children(verb, "xcomp", "ccomp"):
                objects[0].relation = "object"
        if self.children(verb, "expl"):
            for noun in self.children(verb, "attr"):
                noun.relation = "nsubj"

    def preposition(self, node: Node) -> None:
        inner = self.children(node, "pobj", "pcomp")
        is_phrase = inner or node.relation in ("prep", "agent", "dative")
        if not is_phrase or (
            node.relation == "dative" and node.tag not in ("IN", "TO")
        ):
            return
        is_clause = bool(inner) and inner[0].relation == "pcomp"
        is_of_verb = node.head is not None and node.head.tag.startswith("VB")
        is_stranded = all(
            it in inner and it.place < node.place for it in self.children(node)
        )
        if is_stranded and is_of_verb and node.head and node.head.lower not in BE:
            # Its noun has moved out, and an arc to that would cross others.
            for part in [node, *inner]:
                part.head, part.relation = node.head, "obl"
            return
        if (
            len(inner) != 1
            or inner[0].place < node.place
            or (is_clause and inner[0].tag != "VBG")
        ):
            for open_node in [node, *inner]:
                open_node.relation = OPEN
            return
        if node.head and node.relation in ("prep", "dative"):
            is_nominal = node.head.tag.startswith(("NN", "CD", "DT", "PRP", "$"))
            names = ("acl", "nmod:of") if is_nominal else ("advcl", "obl")
            node.relation = (
                OPEN if node.head.tag in ("IN", "TO", "RB") else names[not is_clause]
            )
        elif node.relation == "agent" and not is_clause:
            node.relation = "obl:agent"
        elif node.relation != "conj" or is_clause:
            node.relation = OPEN
        self.promote(inner[0], node, "mark" if is_clause else "case")

    def copula(self, node: Node) -> None:
        if node.lower not in BE or not node.tag.startswith("VB"):
            return
        if node.relation in ("aux", "auxpass") or self.children(node, "expl"):
            return
        predicates = self.children(node, "attr", "acomp")
        for child in self.children(node):
            if len(predicates) != 1 or child.relation in ("ccomp", "xcomp"):
                child.relation = OPEN
            elif (child.lower, child.relation) == ("it", "nsubj"):
                child.relation = "it"
        if len(predicates) == 1:
            self.promote(predicates[0], node, "cop")
        else:
            node.relation = OPEN

    def name(self, node: Node) -> None:
        """UD takes the first word of a person's name for its head, and spaCy the last."""
        while inner := [
            it
            for one in self.children(node, "name")
            for it in self.children(one, "name")
        ]:
            inner[0].head = node
        if parts := self.children(node, "name"):
            for part in parts:
                part.relation = "flat"
            self.promote(parts[0], node, "flat")

    def amount(self, node: Node) -> None:
        """UD takes a currency for the head of a sum, and spaCy the number."""
        if node.tag == "$" and node.head and node.head.tag == "CD":
            self.promote(node, node.head, "nummod")

    def helper(self, node: Node) -> None:
        """spaCy takes *help* in *help pay* and *became* in *became known* for auxiliaries."""
        verb = node.head
        is_auxiliary = node.relation in ("aux", "auxpass")
        if verb and is_auxiliary and node.lower.startswith(FULL_VERBS):
            later = [it for it in self.children(verb) if it.place > node.place]
            self.promote(node, verb, "xcomp")
            for child in later:
                child.head = verb
            for subject in self.children(node, "nsubjpass"):
                subject.relation = "nsubj"

    def relative(self, node: Node) -> None:
        is_infinitive = any(child.tag == "TO" for child in self.children(node, "aux"))
        if node.relation == "relcl" and is_infinitive:
            node.relation = "acl"

    def coordination(self) -> None:
        """UD hangs every member under the first, and *and* under the next."""
        for node in self.nodes:
            if node.relation == "cc" and node.head and node.head.place < node.place:
                later = [
                    one
                    for one in self.children(node.head, "conj")
                    if one.place > node.place
                ]
                if later and node.lower not in ("so", "yet"):
                    node.head = later[0]
                else:
                    node.relation = OPEN
        for node in self.nodes:
            if node.relation == "conj" and node.head and node.head.relation == "conj":
                node.head = node.head.head


def universal(sentence: Sentence, takes_indirect: set[str]) -> Sentence:
    """`takes_indirect` has the forms of verbs whose only object may be an indirect one."""
    tree = Tree(sentence)
    for node in reversed(tree.nodes):
        tree.name(node)
        tree.amount(node)
        tree.helper(node)
    for node in tree.nodes:
        tree.relative(node)
        tree.complements(node)
        tree.objects(node, takes_indirect)
    for step in tree.preposition, tree.copula:
        for node in tree.nodes:
            step(node)
    tree.coordination()

    def word(node: Node, given: Word) -> Word:
        is_to = (node.tag, node.relation) == ("TO", "aux")
        relation = "mark" if is_to else RENAMED.get(node.relation)
        if node is tree.nodes[-1] and node.tag == "." and node.head:
            root = tree.children(None)[0]
            return given._replace(head=root.place, relation="punct")
        is_of_verb = node.head is None or node.head.tag.startswith("VB")
        is_shared = is_of_verb or node.relation != "npadvmod"
        if relation and is_shared and not is_number(node):
            return given._replace(head=(node.head or node).place, relation=relation)
        return given._replace(
            head=UNKNOWN, relation="punct" if given.relation == "punct" else "_"
        )

    def is_number(node: Node) -> bool:
        """The schemes agree on few numbers but those that count a noun, and on little that hangs under a number."""
        head = node.head
        if head is None or head.tag.startswith("VB"):
            return False
        if node.tag == "CD":
            counts = node.place < head.place and head.tag in ("NN", "NNS")
            return not counts and head.tag != "$"
        return head.tag == "CD" and node.relation in ("appos", "compound")

    return [word(node, given) for node, given in zip(tree.nodes, sentence)]
