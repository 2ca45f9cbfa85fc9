"""What a host configures, from the environment or a `.env` file in the working folder."""

import re
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, WebsocketUrl, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

TOKEN_REJECTED = "Discord rejected DISCORD_TOKEN: reset it on the Developer Portal's Bot page."


class HostError(Exception):
    """Something the host must fix, said in one sentence."""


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
    discord_api_url: HttpUrl = Field(HttpUrl("https://discord.com/api/v10"), examples=["http://localhost:8080/api/v10"])
    discord_gateway_url: WebsocketUrl = Field(
        WebsocketUrl("wss://gateway.discord.gg/"), examples=["ws://localhost:7878"]
    )
    pulpbot_shard_count: int | None = Field(None, ge=1, examples=[4])
    pulpbot_shard_ids: str = Field("", pattern=r"^[ ,]*([0-9]{1,5}( *- *[0-9]{1,5})?([ ,]+|$))*$", examples=["0-2,5"])

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_ids[-1] >= (self.pulpbot_shard_count or 0):
            raise HostError(
                f"PULPBOT_SHARD_IDS names shard {self.shard_ids[-1]}, and shards count from 0, "
                f"so set PULPBOT_SHARD_COUNT to {self.shard_ids[-1] + 1} or more, the same in every process."
            )
        return self

    @property
    def shard_ids(self) -> list[int] | None:
        """None for all of them."""
        spans = re.findall(r"([0-9]+)(?: *- *([0-9]+))?", self.pulpbot_shard_ids)
        ends = [sorted([int(first), int(last or first)]) for first, last in spans]
        return sorted({shard for low, high in ends for shard in range(low, high + 1)}) or None

    @property
    def database(self) -> Path:
        return self.pulpbot_db.expanduser()

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()


def read_settings() -> HostSettings:
    try:
        return HostSettings()
    except UnicodeError:
        raise HostError(".env is not UTF-8 text: save it again as UTF-8.") from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        [example] = HostSettings.model_fields[name].examples or ["…"]
        raise HostError(f"I cannot use that {name.upper()}: it should look like {name.upper()}={example}") from None
