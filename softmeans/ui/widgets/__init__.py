"""The frame of a page, and the controls that several pages share."""
