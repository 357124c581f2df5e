"""Would it hold on other rows? `noise_twin`, `stability`, `held_out` and `downstream`."""
