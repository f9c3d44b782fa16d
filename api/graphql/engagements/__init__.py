"""Engagements, calculated insights and segments."""

from ..fields import output
from .calculations import CalculationMutation, CalculationQuery
from .records import RecordMutation, RecordQuery
from .segments import SegmentMutation, SegmentQuery
from .types import TypeMutation, TypeQuery


@output
class EngagementQuery(RecordQuery, TypeQuery, CalculationQuery, SegmentQuery):
    pass


@output
class EngagementMutation(RecordMutation, TypeMutation, CalculationMutation, SegmentMutation):
    pass
