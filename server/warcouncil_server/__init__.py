"""The War Council server. Internal: build on `warcouncil` and `warcouncil_protocol` instead."""
