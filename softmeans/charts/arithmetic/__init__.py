"""Each frame of a film worked out in numbers, for a student to check by hand."""
