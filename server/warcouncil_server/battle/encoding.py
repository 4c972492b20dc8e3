"""Documents and their events as stored JSON. Among the values in them are protocol models."""

from typing import Any

from msgspec.json import Decoder, Encoder
from pydantic import BaseModel


def _dump(model: BaseModel) -> object:
    return model.model_dump(mode="json")


def _load(model: type[BaseModel], stored: object) -> BaseModel:
    return model.model_validate(stored)


encode = Encoder(enc_hook=_dump).encode


def decoder(stored_type: Any) -> Decoder[Any]:
    return Decoder(stored_type, dec_hook=_load)
