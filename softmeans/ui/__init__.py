"""What the pages share: the scene, the data, controls and remembered work."""
