"""Words as numbers, for the networks."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Self

PAD = 0
UNKNOWN = 1


class Vocabulary:
    """Known words are numbered from 2, commonest first; `words[i]` is word number i."""

    def __init__(self, known: Iterable[str]) -> None:
        self.words = ["<pad>", "<unk>", *known]
        self._numbers = {word: number for number, word in enumerate(self.words) if number > UNKNOWN}

    @classmethod
    def build(cls, texts: Iterable[Iterable[str]], min_count: int = 1, max_size: int | None = None) -> Self:
        counts: Counter[str] = Counter()
        for words in texts:
            counts.update(words)
        return cls(word for word, count in counts.most_common(max_size) if count >= min_count)

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._numbers.get(word, UNKNOWN) for word in words]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.words[UNKNOWN + 1 :]), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(path.read_bytes()))
