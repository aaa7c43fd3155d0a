"""What an operator can set, from the environment or a `.env` file."""

from pathlib import Path

import dotenv
import platformdirs
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from blindpour.inference.result import Model
from blindpour.refusal import Refusal

ENV_FILE = Path(".env")


class BadToken(Refusal):
    """Only another token helps."""


class RejectedToken(BadToken):
    def __init__(self) -> None:
        super().__init__("Discord rejected DISCORD_TOKEN: reset it on the developer portal's Bot page.")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BLINDPOUR_",
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    db: Path = Path("blindpour.db")
    model: Model = "robust"
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("blindpour"))
    policy_url: HttpUrl | None = Field(default=None, max_length=500)
    contact: str | None = Field(default=None, max_length=200)

    @field_validator("db", "cache")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    def require_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            raise BadToken("Put the bot's token from Discord's developer portal in .env as DISCORD_TOKEN.")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise BadToken("DISCORD_TOKEN holds more than a token: paste it alone, with no space inside.")
        return token


VARIABLES = [
    str(field.validation_alias or f"BLINDPOUR_{name.upper()}")
    for name, field in Settings.model_fields.items()
]


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise Refusal(f"BLINDPOUR_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
    except UnicodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"The .env file cannot be read: {error.strerror}. Run this as its owner.") from None


def store_token(token: str) -> Path:
    """Put the token into the `.env` file, whose other lines stay, and return where that is."""
    file = ENV_FILE.resolve()
    try:
        file.touch(mode=0o600)
        file.chmod(0o600)
        dotenv.set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise Refusal(f"The token could not be stored in {file}: {error.strerror}.") from None
    return file
