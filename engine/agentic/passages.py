"""A context as a list of entries."""

from dataclasses import replace

from ...memory.recall.lines import Line
from ...memory.recall.tokens import tokens
from ...model.recall import Context, ContextItem


def passages(context: Context, budget: int) -> list[ContextItem]:
    """In reading order. An insight whose words stand in a message's line gets its own too, while the budget allows."""
    places = {line: place for place, line in enumerate(context.text.split("\n"))}
    written = sorted((each for each in context.items if each.text in places), key=lambda each: places[each.text])
    mentioned: list[ContextItem] = []
    room = budget - context.tokens
    for each in context.items:
        if each.insight and each.text not in places:
            text = Line.of_insight(each.insight, []).text
            if (cost := tokens(text) + 1) > room:
                break
            mentioned.append(replace(each, text=text))
            room -= cost
    return mentioned + written
