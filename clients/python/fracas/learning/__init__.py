"""What every learning bot shares. `docs/learning.md` is the guide."""

from fracas.learning.course import Course, Played
from fracas.learning.files import Arrays, read_dump, read_model, write_model
from fracas.learning.learner import Learner

__all__ = ["Arrays", "Course", "Learner", "Played", "read_dump", "read_model", "write_model"]
