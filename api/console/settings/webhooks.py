"""Webhooks, and the events that could not be delivered."""

from starlette.responses import Response

from ....model.errors import Conflict
from ....model.events import EventKind
from ....model.webhooks import WebhookSettings
from ..visit import Visit, action, page
from ..wording import counted, href

LETTERS = 25


async def webhooks(visit: Visit) -> Response:
    """Shows the dead letters of the one that is named, or else of the first that has any."""
    found = await visit.engine.events.webhooks.all(visit.caller)
    chosen = min(found, key=lambda each: (each.name != visit.raw("name"), not each.dead), default=None)
    letters = chosen and await visit.engine.events.webhooks.dead_letters(
        visit.caller, chosen.name, visit.paging(LETTERS)
    )
    return visit.show("settings/webhooks.html", webhooks=found, chosen=chosen, letters=letters, kinds=list(EventKind))


async def create(visit: Visit) -> Response:
    webhooks, name = visit.engine.events.webhooks, visit.text("name")
    if any(each.name == name for each in await webhooks.all(visit.caller)):
        raise Conflict("A webhook has this name already.", "Choose another.", "name")
    saved = await webhooks.save(visit.caller, name, {"url": visit.text("url"), "kinds": visit.all("kinds") or None})
    return visit.show("settings/secret.html", secret=saved.secret, what="signing secret", back="/settings/webhooks")


async def change(visit: Visit) -> Response:
    """Saving replaces every setting, so those that the form lacks are sent again."""
    webhooks = visit.engine.events.webhooks
    known = next((each for each in await webhooks.all(visit.caller) if each.name == visit.raw("name")), None)
    if known is None or known.orphaned:
        raise Conflict("This webhook, or the person or conversation that it was for, is gone.", "Add a new one.")
    changes = {name: visit.text(name) for name in ("url", "enabled") if visit.text(name)}
    await webhooks.save(visit.caller, known.name, known.model_dump(include={*WebhookSettings.model_fields}) | changes)
    return visit.back("The webhook is saved.")


async def rotate(visit: Visit) -> Response:
    saved = await visit.engine.events.webhooks.rotate_secret(visit.caller, visit.raw("name"))
    return visit.show("settings/secret.html", secret=saved.secret, what="signing secret", back="/settings/webhooks")


async def replay(visit: Visit) -> Response:
    count = await visit.engine.events.webhooks.replay(visit.caller, visit.raw("name"), visit.all("letter") or None)
    return visit.back(f"Sending {counted(count, 'event')} again.")


async def delete(visit: Visit) -> Response:
    await visit.engine.events.webhooks.delete(visit.caller, visit.raw("name"))
    return visit.go(href("/settings/webhooks"), "The webhook is deleted.")


routes = [
    page("/settings/webhooks", webhooks),
    action("/settings/webhooks/create", create),
    action("/settings/webhooks/change", change),
    action("/settings/webhooks/rotate", rotate),
    action("/settings/webhooks/replay", replay),
    action("/settings/webhooks/delete", delete),
]
