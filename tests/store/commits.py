from warcouncil_server.store.journal import Commit, Receipt, ReceiptKey


def receipt(command_id, document="one", seat="gm"):
    return Receipt(ReceiptKey(document, seat, command_id), "fingerprint", b"answer")


def commit(position, document="one", **fields):
    usual = {
        "at": 100.0 + position,
        "command": None,
        "events": b"events %d" % position,
        "listing": f"{document} at {position}".encode(),
        "due": None,
        "snapshot": None if position else b"snapshot 0",
    }
    return Commit(document=document, position=position, **usual | fields)
