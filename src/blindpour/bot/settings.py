"""What an operator can set, from the environment or a `.env` file."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from blindpour.inference.result import Model
from blindpour.refusal import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BLINDPOUR_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    db: Path = Path("blindpour.db")
    model: Model = "robust"
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("blindpour"))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise Refusal(f"BLINDPOUR_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
