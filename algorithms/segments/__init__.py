"""Which split is best, whether or not the groups are natural? Start at `recommendation`."""
