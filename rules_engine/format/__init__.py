"""The version of the stored format: of tables, undo steps, the log, waiting posts and exports.

Beside this module, `version-N.lock` lists all that version N began with, and is never rewritten.
`version-N.additions` lists what it has gained since. `make lock` writes both (see `tools.lock`).
"""

VERSION = 1
"""Raise it for any change that is not an addition. What earlier versions saved must still load."""
