"""Logging what went wrong, without an error's own text: that can quote a secret, or an interaction's token."""

import logging
import traceback

import discord

logger = logging.getLogger("pulpbot")


def log_fault(error: BaseException) -> None:
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s\n%s", getattr(error, "sqlite_errorname", type(error).__name__), where, extra={"error": error})


def log_lost_reply(error: Exception) -> None:
    refused = isinstance(error, discord.HTTPException) and f"status {error.status}, code {error.code}"
    logger.warning("Discord did not take a reply (%s).", refused or type(error).__name__)
