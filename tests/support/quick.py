"""Spares the simulator work that has no bearing on what the bot does or is checked for."""

import copy
import marshal
from types import SimpleNamespace

import discord.app_commands.tree
import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results


def copy_payload(value):
    """As `copy.deepcopy`, and many times quicker for plain lists and dictionaries."""
    try:
        return marshal.loads(marshal.dumps(value))
    except ValueError:
        return copy.deepcopy(value)


def hasten_simulator():
    simcord.http.router.copy = simcord.gateway.copy = SimpleNamespace(deepcopy=copy_payload)
    simcord.components.deepcopy = simcord.results.deepcopy = copy_payload
    # A sync parses the commands that come back, and nothing reads them.
    discord.app_commands.tree.AppCommand = SimpleNamespace
