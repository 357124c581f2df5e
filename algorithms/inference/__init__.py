"""What a paper reports of a mixture. Read `scores`, `starts` and `comparison` for the table of
fits; then `likelihood_ratio` and `intervals` for the two bootstraps.
"""
