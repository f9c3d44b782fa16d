"""Reading, trying and publishing rules."""

from datetime import datetime
from typing import Annotated, Any

from strawberry.scalars import JSON

from ....model import rules as rule_models
from ....model import stewardship
from ....model.paging import Page, Paging
from ..connections import After, Connection, First
from ..fields import about, argument, output, resolver
from ..request import Info
from .previews import Evaluation, Preview

Rules = Annotated[str, argument("A ruleset as YAML or JSON, or a Data 360 ruleset's JSON.")]
Draft = Annotated[str | None, argument("A draft ruleset to use in place of the published one.")]


def draft_of(info: Info, text: str | None) -> rule_models.Ruleset | None:
    return None if text is None else info.context.engine.identity.rulesets.parse(text)


@output
class Ruleset:
    """A published version of the rules. It never changes."""

    version: int = about("Counts from 1.")
    yaml: str = about("The rules.")
    author: str = about("The name of the key that published it.")
    note: str | None = about("Why it was published.")
    published_at: datetime = about("When it was published.")


@output
class RulesetPreset:
    """Rules to start from."""

    name: str = about("Its name.")
    yaml: str = about("The rules.")


@output
class Publication:
    """A version that was just published."""

    ruleset: Ruleset = about("The new version.")
    merges: int = about("How many profiles were made of several.")
    splits: int = about("How many profiles came apart.")


@output
class Progress:
    """How far a long job has come."""

    stage: str = about("What it is doing.")
    done: int = about("How much of that is done.")
    total: int = about("How much of that there is.")


@output
class RuleQuery:
    @resolver(Ruleset | None)
    async def ruleset(
        self, info: Info, version: Annotated[int | None, argument("The published one by default.")] = None
    ) -> stewardship.RulesetVersion | None:
        """One version of the rules."""
        rulesets, caller = info.context.engine.identity.rulesets, info.context.caller
        return await (rulesets.current(caller) if version is None else rulesets.version(caller, version))

    @resolver(Connection[Ruleset])
    async def rulesets(self, info: Info, first: First = None, after: After = None) -> Page[stewardship.RulesetVersion]:
        """Every version of the rules, oldest first."""
        versions = await info.context.engine.identity.rulesets.versions(info.context.caller)
        return Paging.of(first, after).cut(versions, lambda each: f"{each.version:010}")

    @resolver(JSON)
    def ruleset_schema(self) -> dict[str, Any]:
        """The JSON Schema of a ruleset."""
        return rule_models.Ruleset.model_json_schema()

    @resolver(list[RulesetPreset])
    def ruleset_presets(self, info: Info) -> list[RulesetPreset]:
        """The built-in rulesets."""
        presets = info.context.engine.identity.rulesets.presets()
        return [RulesetPreset(name=name, yaml=yaml) for name, yaml in presets.items()]

    @resolver(Preview)
    async def preview_ruleset(self, info: Info, rules: Rules) -> stewardship.Preview:
        """What publishing would change. Reads every record, and writes nothing."""
        identity = info.context.engine.identity
        return await identity.drafts.preview(info.context.caller, identity.rulesets.parse(rules))

    @resolver(Evaluation)
    async def evaluate(
        self,
        info: Info,
        truth: Annotated[str | None, argument("An attribute that names each record's person.")] = None,
        rules: Draft = None,
    ) -> stewardship.Evaluation:
        """Scores rules against a truth attribute, or without one against the stewards' decisions."""
        return await info.context.engine.identity.drafts.evaluate(info.context.caller, truth, draft_of(info, rules))

    @resolver(Progress | None)
    async def publish_progress(self, info: Info) -> stewardship.Progress | None:
        """How far the publish under way has come; null if there is none."""
        return await info.context.engine.identity.publishing.progress(info.context.caller)


@output
class RuleMutation:
    @resolver(Publication)
    async def publish_ruleset(
        self,
        info: Info,
        rules: Rules,
        note: Annotated[str | None, argument("Why, for the list of versions.")] = None,
        replaces: Annotated[int | None, argument("Refuse unless this is still the published version.")] = None,
    ) -> stewardship.Publication:
        """Resolves every record under new rules. Reads go on meanwhile; writes of records and decisions wait."""
        identity = info.context.engine.identity
        return await identity.publishing.publish(info.context.caller, identity.rulesets.parse(rules), note, replaces)

    @resolver(Publication)
    async def roll_back_ruleset(
        self, info: Info, version: Annotated[int | None, argument("The one before the current by default.")] = None
    ) -> stewardship.Publication:
        """Publishes an older version's rules again, as a new version."""
        return await info.context.engine.identity.publishing.roll_back(info.context.caller, version)

    @resolver(str)
    async def learn_ruleset(
        self,
        info: Info,
        rules: Draft = None,
        ignore: Annotated[list[str] | None, argument("Attributes not to learn from, such as a truth.")] = None,
    ) -> str:
        """Fits a rule to the stored records and decisions. Gives a draft in YAML, to preview and then publish."""
        identity = info.context.engine.identity
        learnt = await identity.drafts.learn(info.context.caller, draft_of(info, rules), ignore or ())
        return identity.rulesets.dump(learnt)
