"""Weather, supplies and travel, which are the same under every ruleset.

Each is a `Backdrop`. A ruleset adds only its needs, speeds and rests, by overriding the functions
of `traveller`.
"""
