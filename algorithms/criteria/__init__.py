"""The textbook ways to choose K: `sweep`, `elbow`, `silhouette`, `gap`, `bic`; all in `curves`."""
