"""Mixtures for real columns: numbers, categories and gaps. Read `rows`, `model`, `terms`, `em`
and `search`.
"""
