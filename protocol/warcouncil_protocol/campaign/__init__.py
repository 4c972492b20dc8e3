"""Campaigns: armies that last from battle to battle, a calendar and a chronicle."""

__all__ = ()
