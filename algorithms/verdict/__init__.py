"""How many natural groups are there? Start at `rule`; `choice` sets it beside the criteria."""
