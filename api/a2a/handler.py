"""Answers each message with a message. There are no tasks to keep, so any worker may answer."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from typing import Any, NoReturn

from a2a import types
from a2a.server.context import ServerCallContext
from a2a.server.request_handlers import RequestHandler
from a2a.server.routes.common import DefaultServerCallContextBuilder
from a2a.server.routes.jsonrpc_dispatcher import JsonRpcDispatcher
from a2a.utils import errors
from google.protobuf.json_format import MessageToDict
from starlette.requests import Request

from ...model.base import parse_id
from ...model.errors import Forbidden, InvalidInput, KithgraphError
from ...model.writing import new_id
from ..tools.advice import Failure
from ..tools.binding import Binding
from ..tools.tool import Answer, Effect
from .skills import SKILLS


def _arguments(message: types.Message) -> dict[str, Any]:
    """From the data parts, and from the metadata for a client that can send only text. Text is the query."""
    data = [part.data for part in message.parts if part.HasField("data")]
    if any(part.HasField("raw") or part.HasField("url") for part in message.parts):
        raise errors.ContentTypeNotSupportedError("Files are not read. Send a data part, or text.")
    if not all(each.HasField("struct_value") for each in data):
        raise InvalidInput("A data part is not an object.", "Send `skill` and its arguments as one.")
    # Metadata may also hold other things, such as a trace's id.
    metadata = MessageToDict(message.metadata) if message.HasField("metadata") else {}
    arguments = {name: metadata[name] for name in ("skill", "agent", "owner_id", "owner_kind") if name in metadata}
    if not data and (text := "\n".join(part.text for part in message.parts).strip()):
        arguments["query"] = text
    for each in data:
        arguments |= MessageToDict(each.struct_value)
    return arguments


async def _answer(binding: Binding, message: types.Message) -> Answer:
    arguments = _arguments(message)
    tool = SKILLS.get(str(arguments.pop("skill", "context")))
    if tool is None:
        raise InvalidInput("There is no such skill.", f"Use one of {', '.join(SKILLS)}.", "skill")
    if tool.effect is not Effect.READS and message.message_id and not binding.caller.idempotency_key:
        # A message that is delivered twice is acted on once.
        once = replace(binding.caller, idempotency_key=parse_id(message.message_id, "messageId"))
        binding = replace(binding, caller=once)
    return await tool.call(binding, arguments)


def _refusal(error: KithgraphError) -> errors.A2AError:
    failure = Failure.of(error)
    details = {name: str(value) for name, value in failure if value} | {"retryable": str(error.retryable).lower()}
    if error.retryable or type(error) is KithgraphError:
        return errors.InternalError(str(failure), details)
    kind = errors.InvalidRequestError if isinstance(error, Forbidden) else errors.InvalidParamsError
    return kind(str(failure), details)


class Handler(RequestHandler):
    async def on_message_send(self, params: types.SendMessageRequest, context: ServerCallContext) -> types.Message:
        asked = params.message
        if asked.task_id:
            raise errors.TaskNotFoundError
        try:
            answer = await _answer(context.state["binding"], asked)
        except KithgraphError as error:
            raise _refusal(error) from None
        reply = types.Message(message_id=new_id(), context_id=asked.context_id or new_id(), role=types.Role.ROLE_AGENT)
        reply.parts.add(text=str(answer))
        reply.parts.add().data.struct_value.update(answer.model_dump(mode="json", exclude_none=True))
        return reply

    async def on_message_send_stream(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[types.Message]:
        yield await self.on_message_send(params, context)

    async def on_list_tasks(self, params: object, context: object) -> types.ListTasksResponse:
        return types.ListTasksResponse()

    async def on_subscribe_to_task(self, params: object, context: object) -> AsyncGenerator[types.Task]:
        yield await self.on_get_task(params, context)

    async def on_get_task(self, params: object, context: object) -> NoReturn:
        raise errors.TaskNotFoundError

    async def on_get_extended_agent_card(self, params: object, context: object) -> NoReturn:
        raise errors.UnsupportedOperationError("The public card is the only one.")

    async def _no_push(self, params: object, context: object) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_cancel_task = on_get_task
    on_create_task_push_notification_config = on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _no_push


class _Contexts(DefaultServerCallContextBuilder):
    def build(self, request: Request) -> ServerCallContext:
        context = super().build(request)
        context.state["binding"] = request.state.binding
        return context


dispatch = JsonRpcDispatcher(Handler(), _Contexts(), enable_v0_3_compat=True).handle_requests
