"""Rare entity prediction: fill a document's blanks from candidates that each have a description."""

from guesstwo.blanks.data import Dataset
from guesstwo.blanks.entities import read_entities
from guesstwo.blanks.evaluation import Score, evaluate, save_plot
from guesstwo.blanks.model import Blank, Filling, Model, load, solve
from guesstwo.blanks.preparing import Statistics, prepare
from guesstwo.blanks.training import train
from guesstwo.solvers.blanks.documents import Document, Entity

__all__ = [
    "Blank",
    "Dataset",
    "Document",
    "Entity",
    "Filling",
    "Model",
    "Score",
    "Statistics",
    "evaluate",
    "load",
    "prepare",
    "read_entities",
    "save_plot",
    "solve",
    "train",
]
