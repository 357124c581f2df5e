"""What is known of a visitor: their scene, its link, their data and their choices."""
