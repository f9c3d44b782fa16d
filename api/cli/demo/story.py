"""The demo's story. All that it shows comes from the engine, as it would for any caller."""

from datetime import timedelta
from pathlib import Path

from rich.panel import Panel
from rich.table import Table

from ....engine.engine import Engine
from ....engine.files import read_table
from ....model.access import Caller
from ....model.agents import Registration
from ....model.editing import InsightFilter
from ....model.mapping import ReadOptions
from ....model.paging import Paging
from ....model.recall import ContextRequest
from ....model.turns import Role
from ....model.writing import Channel, ChannelType, ConversationDetails, NewMessage, Owner, Writing
from ..running import console
from .business import furnish
from .crowd import crowd

SOURCES = ("crm", "web", "phone", "shop")
AGENTS = {"web-chat": "web", "phone-line": "phone"}
# Who called, how many days ago, about what, and in which words.
EARLIER_CALLS = (
    ("caller-7731", 300, "Flights to Denver", "I live in Oakland. I always want a window seat."),
    ("caller-7752", 31, "Flights to Chennai", "I am vegetarian. I prefer direct flights."),
    ("caller-7740", 13, "Hotel in Toronto", "I work as an architect. I like hotels with a gym."),
)
CHAT = (
    (Role.USER, "We moved to San Francisco. I'm planning a family trip to Kyoto next month."),
    (Role.AGENT, "How lovely. What kind of place would you like to stay in?"),
    (Role.USER, "I prefer quiet hotels, and I love traditional Japanese food. I'm allergic to peanuts."),
    (Role.AGENT, "I will look for a quiet family hotel near Gion, and tell the kitchen."),
    (Role.USER, "Thank you. I also want to rent a car for the week."),
)


async def tell(engine: Engine, caller: Caller) -> None:
    """Every id is fixed, so telling it again stores nothing twice."""
    await _unify(engine, caller)
    for name, source in AGENTS.items():
        await engine.catalogs.register_agent(caller, Registration(name=name, source=source))
    await furnish(engine, caller)
    await _chat(engine, caller)
    console.rule("3. She phones later, as another record, and reaches another agent")
    await _ask(engine, caller, "phone-line", "caller-7731")
    console.rule("4. Her son Gabriel shares her e-mail address, and gets none of it")
    await _ask(engine, caller, "web-chat", "gabriel04")


async def _unify(engine: Engine, caller: Caller) -> None:
    console.rule("1. Four systems hold records of the same customers")
    identity, options, ids = engine.identity, ReadOptions(), list[str]()
    for source in SOURCES:
        table = read_table(Path(__file__).with_name(f"{source}.csv"), options)
        file = await identity.importing.read(caller, table, source, options)
        await identity.importing.load(caller, source, file)
        ids += [f"{source}:{id}" for id in file.frame["source_id"]]
    await identity.records.upsert(caller, list(crowd()))
    await _learn(engine, caller)

    profiles = {profile.id: profile for profile in await identity.profiles.unified(caller, ids) if profile}
    shown = Table("Person", "E-mail", "Records", box=None)
    for profile in profiles.values():
        name = " ".join(str(profile.reconciled.fields[part].value) for part in ("first_name", "last_name"))
        shown.add_row(name, ", ".join(profile.reconciled.emails), ", ".join(profile.individual_ids))
    console.print(shown)
    console.print(
        f"\nThese {len(ids)} records are {len(profiles)} people. The twins and the two John Smiths stay apart.\n"
    )


async def _chat(engine: Engine, caller: Caller) -> None:
    console.rule("2. Gabrielle plans a trip in web chat")
    for owner_id, days, name, content in EARLIER_CALLS:
        said = NewMessage(id="m", role=Role.USER, content=content, timestamp=caller.space.created_at - timedelta(days))
        call = {"agent": "phone-line", "owner_id": owner_id, "conversation_id": f"call-{days}", "session_id": "call"}
        details = ConversationDetails(name=name, channel=Channel(type=ChannelType.VOICE))
        await _hold(engine, caller, Writing.model_validate({**call, "details": details, "messages": [said]}))
    for role, content in CHAT:
        console.print(f"{'Gabrielle' if role is Role.USER else 'Agent':>9}: {content}")
    writing = Writing(
        agent="web-chat",
        owner_id="gabi-r",
        conversation_id="kyoto",
        session_id="first-chat",
        details=ConversationDetails(name="Family trip to Kyoto", channel=Channel(type=ChannelType.CHAT)),
        messages=tuple(NewMessage(id=f"m{n}", role=role, content=content) for n, (role, content) in enumerate(CHAT)),
    )
    (insights,) = await engine.insights.of(caller, [[await _hold(engine, caller, writing)]], InsightFilter(), Paging())
    shown = Table("Remembered", "", box=None)
    for insight in insights.nodes:
        shown.add_row(insight.statement.type.lower().replace("_", " "), insight.statement.text)
    console.print("", shown, "")


async def _hold(engine: Engine, caller: Caller, writing: Writing) -> str:
    """Gives the record that the conversation is stored on."""
    session = await engine.conversations.remember(caller, writing, wait=True)
    await engine.conversations.close_session(caller, session.conversation_id, session.id)
    return session.owner_id


async def _learn(engine: Engine, caller: Caller) -> None:
    """Only once, so that rules which someone has since published in the console stay."""
    identity = engine.identity
    if (await identity.rulesets.current(caller)).version == 1:
        await identity.publishing.publish(caller, await identity.drafts.learn(caller), "Add a learnt rule")


async def _ask(engine: Engine, caller: Caller, agent: str, owner_id: str) -> None:
    request = ContextRequest(token_budget=400)
    context = await engine.recall.context(caller, Owner(agent=agent, owner_id=owner_id), request)
    console.print(f'The agent "{agent}" asks what it should know about "{owner_id}":')
    console.print(Panel(context.text.strip(), subtitle=f"{context.tokens} tokens", subtitle_align="right"), "")
