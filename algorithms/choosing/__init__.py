"""How many clusters? The verdict, and the evidence that is shown beside it."""
