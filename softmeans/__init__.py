"""The Softmeans dashboard: everything between a file and the screen."""
