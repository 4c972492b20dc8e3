"""Remembering accepted commands, so that a retry changes nothing."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import orjson

from warcouncil_protocol.commands import Command
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.store.journal import Receipt, ReceiptKey, Store


@dataclass(frozen=True)
class Request:
    key: ReceiptKey
    body: bytes

    @classmethod
    def of(cls, command: Command, document: str = "", seat: str = "host") -> Self:
        # Defaults are left out, so that a field added in a later version keeps the fingerprint.
        body = command.model_dump(mode="json", exclude={"id", "key"}, exclude_defaults=True)
        canonical = orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
        return cls(ReceiptKey(document, seat, command.id), canonical)

    @property
    def fingerprint(self) -> str:
        return sha256(self.body).hexdigest()

    def receipt(self, answer: Ok) -> Receipt:
        return Receipt(
            self.key, self.fingerprint, answer.model_dump_json(exclude_unset=True).encode()
        )

    async def first_answer(self, store: Store, otherwise: Exception) -> Ok:
        """What this command was told when it was accepted. If it never was, raises `otherwise`.

        Callers ask only once the command has failed, which spares the usual case a read.
        """
        receipt = await store.receipt(self.key)
        if receipt is None:
            raise otherwise
        return self.answer_in(receipt)

    def answer_in(self, receipt: Receipt) -> Ok:
        if receipt.fingerprint != self.fingerprint:
            message = "This id was already used for a different command."
            raise Refusal(ErrorCode.ID_REUSED, message, "id")
        return Ok.model_validate_json(receipt.answer)
