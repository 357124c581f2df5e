"""The files that carry an analysis away: CSV, a workbook and a script."""
