"""An installation's settings, read from PATTERNSMITH_* environment variables."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PATTERNSMITH_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("patternsmith"))
    database_url: str | None = None
    """Unset, the database is an SQLite file in `home`."""

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()
