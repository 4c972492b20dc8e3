"""How a server is set up: flags first, then `WARCOUNCIL_*` variables, then these defaults."""

import secrets
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from warcouncil_protocol.base import Loosely


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WARCOUNCIL_", env_ignore_empty=True)

    host: str = "0.0.0.0"  # players join from their own devices
    port: int = Field(8420, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("warcouncil", appauthor=False))
    database: str | None = Field(None, repr=False)
    host_key: SecretStr | None = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], Loosely] = "info"

    @property
    def address_file(self) -> Path:
        """Where a running server leaves its address for the command line on the same machine."""
        return self.data / "address"

    def find_host_key(self) -> str | None:
        if self.host_key:
            return self.host_key.get_secret_value()
        return self._key_file.read_text().strip() if self._key_file.exists() else None

    def ensure_host_key(self) -> str:
        """The key is kept, so that the host link outlives a restart."""
        if key := self.find_host_key():
            return key
        key = secrets.token_hex(16)
        self._key_file.touch(mode=0o600)
        self._key_file.write_text(key)
        return key

    @property
    def _key_file(self) -> Path:
        return self.data / "host-key"
