"""What counts in a flight whose scoresheet has no scores: its places, or its picks."""

from blindpour.inference.dataset import Dataset
from blindpour.inference.places import ranking_result
from blindpour.inference.result import Result
from blindpour.inference.triangle import triangle_result
from blindpour.storage.scoring import kinds

dataset = kinds.dataset


def result_of(marks: Dataset) -> Result:
    """Work out the result of a ranking or a triangle test. It needs no model, and so no worker."""
    return triangle_result(marks) if marks.unscored == "triangle" else ranking_result(marks)
