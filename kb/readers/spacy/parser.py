"""spaCy's tagger and dependency parser, run over our own words."""

import threading
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from guesstwo.kb.language.scales import comparative_base
from guesstwo.kb.language.words import NOTHING, Sentence, Word, at, split, word_set
from guesstwo.kb.readers.spacy.parse_repair import repair_tags, respelling
from guesstwo.kb.support import blas
from guesstwo.kb.support.downloads import damaged
from guesstwo.kb.support.imports import import_lean
from guesstwo.kb.support.pretrained import spacy_pipeline

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_LOCK = threading.RLock()  # spaCy's vocabulary grows as it reads, and is not safe to share
_INFLECTED = {"NNS": "NOUN", "VBZ": "VERB", "VBP": "VERB", "VBD": "VERB", "VBG": "VERB", "VBN": "VERB"}
_LEXICAL = ("LANG", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE")
_DETERMINERS = word_set("a an the each every any one your my this that")
_PLURAL_VERBS = word_set("are were have do")

# A lone letter is tagged as a symbol or an initial, and takes the parse down with it.
_STAND_INS = {"X": ("Kevin", "camel", "camels"), "Y": ("Susan", "tiger", "tigers")}


@cache
def _pipeline() -> "Language":
    import_lean("spacy")
    import spacy
    from spacy import attrs
    from thinc.api import NumpyOps

    folder = spacy_pipeline("en_core_web_sm")
    # The words come ready split, and building spaCy's tokenizer would take a third of the loading time.
    spacy.registry.tokenizers.register("guesstwo.unused", func=lambda: lambda nlp: str.split)
    config = {"nlp": {"tokenizer": {"@tokenizers": "guesstwo.unused"}}}
    try:
        nlp = spacy.load(folder, exclude=["ner", "senter", "attribute_ruler", "tokenizer"], config=config)
    except (OSError, ValueError) as error:
        raise damaged(folder) from error
    ops = NumpyOps(
        use_blis=False
    )  # NumPy's own BLAS parses nearly twice as fast as the BLIS that spaCy ships
    for name in ("tok2vec", "tagger", "parser"):
        for layer in nlp.get_pipe(name).model.walk():  # type: ignore[attr-defined]
            layer.ops = ops
    # The lemmatiser searches its word lists one by one, and new words get attributes that no layer reads.
    index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    for pos, words in list(index.items()):
        index[pos] = frozenset(words)
    getters = nlp.vocab.lex_attr_getters  # type: ignore[attr-defined]
    for unread in getters.keys() - {attrs.IDS[name] for name in _LEXICAL}:
        del getters[unread]
    return nlp


@lru_cache(maxsize=100_000)
def lemma(word: str, pos: str) -> str:
    from spacy.tokens import Doc

    if pos == "VERB" and word in ("'s", "is", "are", "am"):
        return "be"
    if not word:
        return word
    with _LOCK:
        nlp = _pipeline()
        lemmatize = nlp.get_pipe("lemmatizer").rule_lemmatize  # type: ignore[attr-defined]
        lemmas = lemmatize(Doc(nlp.vocab, [word], pos=[pos])[0])
    return str("leaf" if pos == "NOUN" and "leaf" in lemmas else lemmas[0])


@cache
def dictionary(pos: str = "") -> frozenset[str]:
    """The lemmas of one part of speech, such as "noun", or of all."""
    index = _pipeline().get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    return index[pos] if pos else frozenset(word for words in index.values() for word in words)


def _respell(words: list[Word]) -> None:
    """Correct a mistyped word of degree: "biger than", "more expensve"."""
    graded = [after for word, after in pairwise(words) if word.low in ("more", "less")]
    graded += [word for word, after in pairwise(words) if after.low == "than"]
    for word in graded:
        if meant := respelling(word.low):
            forms = {word.low, *(lemma(word.low, pos) for pos in ("ADJ", "NOUN", "VERB"))}
            if not forms & dictionary() or forms & {comparative_base(meant)}:
                word.text = word.low = meant


def _stand_in(words: list[Word], index: int, slot: str) -> str:
    name, singular, plural = _STAND_INS[slot]
    if len(words[index].text) > 1 or at(words, index + 1).low in _PLURAL_VERBS:
        return plural
    return singular if at(words, index - 1).low in _DETERMINERS else name


def _to_doc(sentences: list[Sentence]) -> "Doc":
    from spacy.tokens import Doc

    texts: list[str] = []
    starts: list[bool | int | None] = []
    spaces: list[bool] = []
    for sentence in sentences:
        words = sentence.words
        _respell(words)
        shouted = sentence.text.isupper()
        for i, word in enumerate(words):
            texts.append(_stand_in(words, i, word.slot) if word.slot else word.low if shouted else word.text)
            starts.append(True if i == 0 else None)
        spaces += [word.end != after.start for word, after in pairwise([*words, NOTHING])]
    return Doc(_pipeline().vocab, texts, spaces, sent_starts=starts)


def _annotate(sentences: list[Sentence], doc: "Doc") -> None:
    words = [word for sentence in sentences for word in sentence.words]
    strings = doc.vocab.strings
    rows = doc.to_array(["TAG", "DEP", "HEAD"]).tolist()
    for i, (word, (tag, dep, offset)) in enumerate(zip(words, rows, strict=True)):
        word.tag, word.dep = strings[tag], strings[dep]
        if offset:
            word.head = words[(i + offset) % 2**64]  # the offset is unsigned
            word.head.children.append(word)
    for sentence in sentences:
        repair_tags(sentence.words)
    for word in words:
        is_base = word.tag == "VBP" and word.low in dictionary("verb")  # or "need" would become "nee"
        pos = None if word.slot or is_base else _INFLECTED.get(word.tag)
        word.lemma = lemma(word.low, pos) if pos else word.low


def parse(texts: list[str]) -> list[list[Sentence]]:
    """Each text's sentences, with every word tagged, lemmatised and linked to its head."""
    return annotate([split(text) for text in texts])


def annotate(paragraphs: list[list[Sentence]]) -> list[list[Sentence]]:
    """As `parse`, for texts that are split into words already."""
    with _LOCK, blas.one_thread():
        docs = _pipeline().pipe(map(_to_doc, paragraphs), batch_size=len(paragraphs), disable=["lemmatizer"])
        for sentences, doc in zip(paragraphs, docs, strict=True):
            _annotate(sentences, doc)
    return paragraphs
