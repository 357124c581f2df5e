"""HTML files that open offline: one film, a manager's report, or the makings of a paper."""
