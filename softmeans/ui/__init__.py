"""What the pages share. Each folder builds on the one before: state, work, widgets, panels."""
