"""What a host configures, from the environment or a `.env` file in the working folder."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    pulpbot_db: Path = Field(default_factory=lambda: user_data_path("pulpbot", appauthor=False) / "pulpbot.db")

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()
