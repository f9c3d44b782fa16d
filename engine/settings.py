"""Everything that the environment may set, each as KITHGRAPH_<NAME>."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..model.errors import InvalidInput


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KITHGRAPH_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("kithgraph"))
    cache: Path = Field(default_factory=lambda: user_cache_path("kithgraph"))
    admin_key: SecretStr | None = None

    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_database: str = "neo4j"
    neo4j_heap: str = Field(default="1g", pattern=r"^\d+[mg]$")
    neo4j_page_cache: str = Field(default="1g", pattern=r"^\d+[mg]$")

    maven_url: str | None = None
    conda_channel: str = "conda-forge"
    # A folder that holds model.onnx and tokenizer.json; by default MiniLM is downloaded.
    embedding_model: Path | None = None

    llm_url: str | None = None
    llm_model: str | None = None
    llm_key: SecretStr | None = None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise InvalidInput.of(error, "Correct that KITHGRAPH_ environment variable.") from None
