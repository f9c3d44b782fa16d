"""Everything that the environment may set, each as KITHGRAPH_<NAME>."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, IPvAnyNetwork, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from ..model.errors import InvalidInput
from ..model.network import CommaSeparated, HostName, Origin


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KITHGRAPH_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("kithgraph"))
    cache: Path = Field(default_factory=lambda: user_cache_path("kithgraph"))
    admin_key: SecretStr | None = None
    # Requests a minute on each worker: for a key with no limit of its own, and for an end user.
    rate_limit: int = Field(default=1_200_000, ge=1)
    user_rate_limit: int = Field(default=600, ge=1)
    # Seals the audit log. By default it is made once and kept in the home folder.
    audit_key: SecretStr | None = None
    # The source in which agents registered through the Data 360 API read every id.
    data360_source: str = "salesforce"

    allowed_hosts: Annotated[tuple[HostName, ...], NoDecode, CommaSeparated] = ()
    allowed_origins: Annotated[tuple[Origin, ...], NoDecode, CommaSeparated] = ()
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, CommaSeparated] = ()
    # Private networks to which webhooks may be sent.
    webhook_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, CommaSeparated] = ()
    event_retention_days: float = Field(default=30, gt=0, le=36_500)
    tls_certificate: Path | None = None
    tls_key: Path | None = None
    # Whether `serve` also extracts, indexes and sends webhooks, or leaves that to `kithgraph worker`.
    background: bool = True
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str = "neo4j"
    # Spreads reads over a cluster's other members, at the price of a round trip to the leader.
    neo4j_read_replicas: bool = False
    neo4j_heap: str = Field(default="1g", pattern=r"^\d+[mg]$")
    neo4j_page_cache: str = Field(default="1g", pattern=r"^\d+[mg]$")

    maven_url: str | None = None
    conda_channel: str = "conda-forge"
    # A folder that holds model.onnx and tokenizer.json; by default MiniLM is downloaded.
    embedding_model: Path | None = None

    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None


def load_settings(**options: Any) -> Settings:
    """A command's options, where given, take the place of the environment."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value or value is False}
    try:
        return Settings(**given)
    except ValidationError as error:
        raise InvalidInput.of(error, "Correct that KITHGRAPH_ environment variable, or its option.") from None
