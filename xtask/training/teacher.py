"""spaCy's `en_core_web_trf`, which gives each word a place in a tree and a state for the student to imitate."""

import torch
from torch import Tensor, nn
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

from files import Sentence, Word

SENTENCES_A_BATCH = 24


class Rounded(nn.Module):
    """A linear layer in 8 bits, which is nearly twice as fast.

    A few of the inputs are always large, and would leave no steps for the others. Their size moves into the weights.
    """

    def __init__(self, layer: nn.Linear, largest: Tensor) -> None:
        super().__init__()
        self.bias, layer.bias = layer.bias, None
        self.shares = largest.clamp(min=largest.median()) ** -0.6
        layer.weight /= self.shares
        how = {nn.Linear: per_channel_dynamic_qconfig}
        self.layer = quantize_dynamic(nn.Sequential(layer), how, inplace=True)

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs * self.shares
        sizes = torch.maximum(inputs.amax(-1, True), -inputs.amin(-1, True)) + 1e-9
        outputs = self.layer(inputs.div_(sizes))
        return torch.addcmul(self.bias, outputs, sizes, out=outputs)


class Teacher:
    def __init__(self, sample: list[str]) -> None:
        """The sample shows how large each layer's inputs are."""
        import spacy

        unused = ["lemmatizer", "attribute_ruler"]
        self.language = spacy.load("en_core_web_trf", exclude=unused)
        nodes = self.language.get_pipe("transformer").model.walk()
        [encoder] = [shim._model for node in nodes for shim in node.shims]
        layers = [it for it in encoder.named_modules() if type(it[1]) is nn.Linear]
        largest: dict[nn.Module, Tensor] = {}

        def watch(layer: nn.Module, inputs: tuple[Tensor]) -> None:
            found = inputs[0].abs().amax((0, 1))
            largest[layer] = found.maximum(largest.get(layer, found))

        hooks = [layer.register_forward_pre_hook(watch) for _, layer in layers]
        self.parse(sample)
        if "onednn" in torch.backends.quantized.supported_engines:
            torch.backends.quantized.engine = "onednn"
        with torch.no_grad():
            for hook, (name, layer) in zip(hooks, layers):
                hook.remove()
                encoder.set_submodule(name, Rounded(layer, largest[layer]))

    def parse(self, lines: list[str]) -> tuple[list[Sentence], Tensor]:
        """In a line, a space parts two tokens as in the text, and a tab two that touched.

        A word has a row of states. The earlier words of a person's name have the relation `name`.
        """
        from spacy.tokens import Doc, Token

        def document(line: str) -> Doc:
            words = line.split()
            spaces = [character == " " for character in line if character in " \t"]
            starts = [place == 0 for place in range(len(words))]
            return Doc(self.language.vocab, words, [*spaces, False], sent_starts=starts)

        # Sentences with equally many pieces need no padding.
        documents = list(map(document, lines))
        cutter = self.language.get_pipe("transformer").model.get_ref("piece_encoder")
        sizes = [len(pieces.dataXd) for pieces in cutter.predict(documents)]
        order = sorted(range(len(lines)), key=sizes.__getitem__)
        waiting = (documents[at] for at in order)
        for at, parsed in zip(
            order, self.language.pipe(waiting, batch_size=SENTENCES_A_BATCH)
        ):
            documents[at] = parsed

        def states(parsed: Doc) -> Tensor:
            pieces = parsed._.trf_data.last_hidden_layer_state
            rows, lengths = torch.tensor(pieces.dataXd), torch.tensor(pieces.lengths)
            return torch.segment_reduce(rows, "mean", lengths=lengths).half()

        def word(token: Token) -> Word:
            is_name = token.dep_ == "compound" and token.ent_type_ == "PERSON"
            is_name &= token.head.ent_type_ == "PERSON"
            relation = "name" if is_name else token.dep_
            return Word(token.text, token.tag_, token.head.i, relation)

        sentences = [list(map(word, parsed)) for parsed in documents]
        return sentences, torch.cat(list(map(states, documents)))
