"""The skills, and the card that announces them."""

from importlib.metadata import version
from typing import Any

from a2a import types
from a2a.server.request_handlers.response_helpers import agent_card_to_dict

from ..tools import conversations, memory
from ..tools.schemas import input_schema
from ..tools.tool import Tool

SKILLS = {
    "context": memory.get_context,
    "recall": memory.search_memory,
    "remember": conversations.save_messages,
    "handoff": conversations.hand_off,
}
_PERSON = '"agent": "support", "owner_id": "crm:42"'
_EXAMPLES = {
    "context": f'{_PERSON}, "query": "Which seat should I book?"',
    "recall": f'{_PERSON}, "query": "allergies", "limit": 5',
    "remember": f'{_PERSON}, "conversation_id": "c1", "messages": [{{"role": "USER", "content": "I live in Cork."}}]',
    "handoff": '"conversation_id": "c1", "session_id": "s1", "to_agent": "billing"',
}
_MODES = ["application/json", "text/plain"]
_SUMMARIES = {
    "context": "Who a person is and what is known about them, from all their linked records, within a token budget.",
    "recall": "Searches one person's memories and past messages, by words and by meaning.",
}


def _skill(id: str, tool: Tool) -> types.AgentSkill:
    schema = input_schema(tool.arguments, frozenset[str]())
    arguments = ", ".join(name if name in schema["required"] else f"[{name}]" for name in schema["properties"])
    return types.AgentSkill(
        id=id,
        name=id.capitalize(),
        description=f"{_SUMMARIES.get(id, tool.description)} Arguments: {arguments}.",
        tags=["memory", "identity"],
        examples=[f'{{"skill": "{id}", {_EXAMPLES[id]}}}'],
    )


def card(url: str) -> dict[str, Any]:
    """The same for everyone, and so it names no agent and no data space."""
    bearer = types.HTTPAuthSecurityScheme(scheme="Bearer", description="A kithgraph key or token.")
    return agent_card_to_dict(
        types.AgentCard(
            name="kithgraph",
            description=(
                "Tells an agent who it is talking to and what is known about them. "
                "Send a data part that holds `skill` and its arguments."
            ),
            version=version("kithgraph"),
            supported_interfaces=[
                types.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version=each)
                for each in ("1.0", "0.3")
            ],
            capabilities=types.AgentCapabilities(streaming=False, push_notifications=False),
            security_schemes={"bearer": types.SecurityScheme(http_auth_security_scheme=bearer)},
            security_requirements=[types.SecurityRequirement(schemes={"bearer": types.StringList()})],
            default_input_modes=_MODES,
            default_output_modes=_MODES,
            skills=[_skill(id, tool) for id, tool in SKILLS.items()],
        )
    )
