"""HTML files that open offline: one film, or the report on an analysis."""
