"""An installation's settings, read from PATTERNSMITH_* environment variables."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from patternsmith.errors import UserError

DEFAULT_READER = "deepset/roberta-base-squad2"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PATTERNSMITH_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("patternsmith"))
    database_url: str | None = None
    """Unset, the database is an SQLite file in `home`."""
    cache_mb: int = Field(default=2500, ge=0)
    """The memory that a process may keep indexed corpora in."""
    reader: str = DEFAULT_READER
    """The model that teaches `guided`: its name on Hugging Face, its folder, or "off"."""
    sign_in_hours: float = Field(default=7 * 24, gt=0, le=366 * 24)
    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses and networks whose X-Forwarded-* headers are believed."""
    admin_password: SecretStr | None = None
    """`migrate` makes the account "admin" with it, if there is no account yet."""
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["info", "warning", "error"] = "warning"

    @property
    def has_reader(self) -> bool:
        return self.reader.lower() != "off"

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("log_format", "log_level", mode="before")
    @classmethod
    def _lower_case(cls, choice: str) -> str:
        return choice.lower()


def read_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        mistake = error.errors()[0]
        name = f"PATTERNSMITH_{mistake['loc'][0]}".upper()
        raise UserError(f'{name} cannot be "{mistake["input"]}". {mistake["msg"]}.') from error
