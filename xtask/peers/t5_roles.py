"""Times a T5-base that reads the sentence and writes out the frame and the roles once for each verb.

Prints the seconds for a verb. The weights are random, which costs the same, and each answer is as long as that of
diathesis. All else favours T5: a word is one token, the search is greedy, and loading is not timed.

Usage: t5_roles.py TEXT_FILE ROLES_CSV, where each sentence of the text has a line to itself
"""

import csv
import sys
import time
from collections import Counter
from pathlib import Path

import torch
from transformers import T5Config, T5ForConditionalGeneration

BATCH_SIZE = 16

lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
read: dict[str, int] = {}
written: Counter[str] = Counter()
with open(sys.argv[2], encoding="utf-8", newline="") as file:
    for row in csv.DictReader(file):
        read[row["token"]] = len(lines[int(row["line"]) - 1].split())
        written[row["token"]] += len(f"{row['role']} {row['text']}".split())
# The frame's name is one more token. Answers of like length share a batch.
lengths = sorted((1 + written[token], words) for token, words in read.items())

shape = T5Config(
    d_model=768, d_ff=3072, num_layers=12, num_heads=12, decoder_start_token_id=0
)
model = T5ForConditionalGeneration(shape).eval()
clock = time.perf_counter()
for start in range(0, len(lengths), BATCH_SIZE):
    answers, sentences = zip(*lengths[start : start + BATCH_SIZE])
    length = sum(answers) // len(answers)
    tokens = torch.randint(2, 1000, (len(sentences), sum(sentences) // len(sentences)))
    model.generate(tokens, min_new_tokens=length, max_new_tokens=length)
print((time.perf_counter() - clock) / len(lengths))
