"""What the API takes, and the replies that the Python API has no class for."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from guesstwo.kb.export.drawing import MAX_THINGS
from guesstwo.kb.export.formats import FORMATS
from guesstwo.kb.language.mentions import MAX_PARAGRAPH
from guesstwo.kb.store.knowledge import Scale
from guesstwo.model import MAX_NAME, MAX_TOP

Name = Annotated[str, Field(max_length=MAX_NAME)]


class Input(BaseModel):
    # A misspelt option is refused, because ignoring it would give a wrong answer.
    model_config = ConfigDict(extra="forbid")


class Paragraph(Input):
    text: str = Field(
        min_length=1,
        description=f"Calls the two things X and Y, in at most {MAX_PARAGRAPH:,} characters.",
        examples=["X and Y are citrus fruits. X is yellow and much more sour than Y."],
    )
    choices: tuple[Name, Name] | None = Field(None, description="Only decide which is X and which is Y.")
    among: list[Name] = Field(
        [],
        max_length=MAX_THINGS,
        description="Answer only with these categories, subcategories, sets or things.",
    )
    constraints: bool = Field(True, description="False allows pairs that violate a comparison.")
    top: int = Field(5, ge=1, le=MAX_TOP, description="Pairs to rank: the answer and its alternatives.")
    explain: bool = Field(False, description="Add the reading and the evidence. Offsets count code points.")


class TwoThings(Input):
    a: Name = Field(examples=["elephant"])
    b: Name = Field(examples=["mouse"])
    scale: Name | None = Field(None, description="Without one, every scale.")
    aspect: Name | None = Field(None, description='A part, such as "ears".')


class ScaleSelection(Input):
    scale: Name = Field(examples=["size"])
    among: list[Name] = Field(
        [], max_length=MAX_THINGS, description="Categories, subcategories, sets or things."
    )


class Drawing(ScaleSelection):
    aspect: Name | None = Field(None, description='A part, such as "ears".')
    most: int = Field(40, ge=2, le=MAX_THINGS, description="If there are more things, the best connected.")


class Export(ScaleSelection):
    format: Name = Field("csv", json_schema_extra={"enum": [*FORMATS]})


class ExampleParagraph(BaseModel):
    title: str
    text: str


class Overview(BaseModel):
    version: str
    solver: str | None = Field(description="Null if the folder holds only a knowledge base.")
    has_constraints: bool = Field(description="Whether `constraints` makes a difference to this solver.")
    model_written: bool = Field(description="Whether the knowledge comes from the model-written corpus.")
    examples: list[ExampleParagraph] = Field(description="Paragraphs to try, for the bundled model.")
    scales: list[Scale]
    categories: dict[str, list[str]]
    things: list[str]
    formats: list[str]


class Problem(BaseModel):
    error: str
